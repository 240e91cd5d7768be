package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A null in a collection on the mappedBy side stands for no member. */
class NullMembersTest {
  @Entity
  static class Office {
    @Id long id;

    @OneToMany(mappedBy = "office")
    @MapKeyColumn(name = "desk")
    Map<String, Clerk> desks = new HashMap<>();

    @OneToMany(mappedBy = "employer", cascade = CascadeType.ALL, orphanRemoval = true)
    List<Clerk> staff = new ArrayList<>();

    @OneToMany(mappedBy = "queue")
    @OrderColumn
    List<Clerk> waiting = new ArrayList<>();
  }

  @Entity
  static class Clerk {
    @Id long id;
    @ManyToOne Office office;
    @ManyToOne Office employer;
    @ManyToOne Office queue;
  }

  @RegisterExtension final Units units = new Units();

  private final EntityManagerFactory factory = units.jpa(Office.class, Clerk.class);

  private static Office officeWithNulls() {
    Office office = new Office();
    Clerk clerk = new Clerk();
    clerk.id = 7;
    clerk.office = office;
    clerk.employer = office;
    office.desks.put("door", null);
    office.desks.put("window", clerk);
    office.staff.add(null);
    office.staff.add(clerk);
    return office;
  }

  private void assertOnlyTheClerkIsStored() {
    try (EntityManager manager = factory.createEntityManager()) {
      Office office = manager.find(Office.class, 0L);
      Clerk clerk = manager.find(Clerk.class, 7L);
      assertThat(office.desks).isEqualTo(Map.of("window", clerk));
      assertThat(office.staff).containsExactly(clerk);
    }
  }

  @Test
  void persistLeavesThemOut() {
    factory.runInTransaction(manager -> manager.persist(officeWithNulls()));
    assertOnlyTheClerkIsStored();
  }

  @Test
  void mergeAndLaterChangesLeaveThemOut() {
    factory.runInTransaction(manager -> manager.persist(officeWithNulls()));
    factory.runInTransaction(manager -> manager.merge(officeWithNulls()));
    assertOnlyTheClerkIsStored();
    factory.runInTransaction(
        manager -> {
          Office office = manager.find(Office.class, 0L);
          office.staff.add(null);
          office.desks.put("hall", null);
        });
    assertOnlyTheClerkIsStored();
  }

  @Test
  void aListThatStoresPositionsRefusesThem() {
    Office office = new Office();
    office.waiting.add(null);
    assertThatThrownBy(() -> factory.runInTransaction(manager -> manager.persist(office)))
        .hasMessageContainingAll("Office.waiting", "holds null");
  }
}

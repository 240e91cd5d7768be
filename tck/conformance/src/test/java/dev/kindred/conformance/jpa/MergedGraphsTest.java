package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PrePersist;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MergedGraphsTest {
  @Entity
  static class Parcel {
    @Id long id;

    @ManyToOne(cascade = CascadeType.MERGE)
    Party sender;

    @ManyToOne(cascade = CascadeType.MERGE)
    Party payer;
  }

  @Entity
  static class Party {
    @Id long id;
    String name = "old";
    @ElementCollection Set<String> phones = new HashSet<>();
    @ManyToOne Party agent;
    byte[] logo = {1, 2};
  }

  @Entity
  static class Shipment {
    @Id long id;

    @OneToMany(cascade = CascadeType.ALL)
    Set<Scan> scans = new HashSet<>();

    @PrePersist
    void start() {
      scans.add(new Scan());
    }
  }

  @Entity
  static class Scan {
    @Id @GeneratedValue Long id;

    @Override
    public int hashCode() {
      return Objects.hashCode(id);
    }

    @Override
    public boolean equals(Object other) {
      return this == other || other instanceof Scan scan && id != null && id.equals(scan.id);
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Parcel.class, Party.class, Shipment.class);

  @BeforeEach
  void store() {
    factory.runInTransaction(manager -> manager.persist(new Party()));
  }

  private Party detached() {
    return factory.callInTransaction(manager -> manager.find(Party.class, 0L));
  }

  private void mergeTwoCopies(Consumer<Party> first, Consumer<Party> second) {
    Parcel parcel = new Parcel();
    parcel.sender = detached();
    parcel.payer = detached();
    first.accept(parcel.sender);
    second.accept(parcel.payer);
    factory.runInTransaction(manager -> manager.merge(parcel));
  }

  @Test
  void copiesOfOneObjectThatDifferAreRefused() {
    Map.<String, Consumer<Party>>of(
            "name", party -> party.name = "new",
            "phones", party -> party.phones.add("1"),
            "agent", party -> party.agent = party)
        .forEach(
            (field, change) ->
                assertThatThrownBy(() -> mergeTwoCopies(change, party -> {}))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("two copies", field));
  }

  @Test
  void copiesThatAgreeAreMerged() {
    mergeTwoCopies(party -> party.name = "new", party -> party.name = "new");
    assertThat(detached().name).isEqualTo("new");
  }

  @Test
  void theCopyOfANewObjectKeepsWhatItsCallbackAdds() {
    Shipment shipment = new Shipment();
    shipment.scans.add(new Scan());
    factory.runInTransaction(
        manager -> {
          Set<Scan> scans = manager.merge(shipment).scans;
          assertThat(scans).allMatch(scans::contains);
        });
    factory.runInTransaction(
        manager -> assertThat(manager.find(Shipment.class, 0L).scans).hasSize(2));
  }
}

package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.PostPersist;
import jakarta.persistence.PreUpdate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A callback may change other objects, whose own callbacks do the same. */
class CallbackChainsTest {
  @Entity
  static class Folder {
    @Id long id;
    int revision;
    @ManyToOne Folder above;

    @PreUpdate
    void touchTheOneAbove() {
      if (above != null) {
        above.revision++;
      }
    }
  }

  @Entity
  static class Link {
    @Id @GeneratedValue Long id;

    @ManyToOne(cascade = CascadeType.PERSIST)
    Link next;

    @PostPersist
    void grow() {
      next = new Link();
    }
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Folder.class, Link.class);

  @BeforeEach
  void storeFiveLevels() {
    factory.runInTransaction(
        manager -> {
          for (long id = 1; id <= 5; id++) {
            Folder folder = new Folder();
            folder.id = id;
            folder.above = manager.find(Folder.class, id - 1);
            manager.persist(folder);
          }
        });
  }

  private static List<Folder> all(EntityManager manager) {
    return manager.createQuery("from Folder order by id", Folder.class).getResultList();
  }

  private List<Integer> revisions() {
    return factory.callInTransaction(
        manager -> all(manager).stream().map(folder -> folder.revision).toList());
  }

  @Test
  void aChangeTravelsToTheEndOfTheChain() {
    factory.runInTransaction(manager -> all(manager).get(4).revision++);
    assertThat(revisions()).containsExactly(1, 1, 1, 1, 1);
  }

  @Test
  void aRingEndsAndStoresWhatTheObjectsHold() {
    List<Folder> folders =
        factory.callInTransaction(
            manager -> {
              List<Folder> ring = all(manager);
              ring.get(0).above = ring.get(4);
              return ring;
            });
    assertThat(revisions())
        .doesNotContain(0)
        .isEqualTo(folders.stream().map(folder -> folder.revision).toList());
  }

  @Test
  void callbacksThatNeverStopFailTheCommit() {
    assertThatThrownBy(() -> factory.runInTransaction(manager -> manager.persist(new Link())))
        .hasMessageContaining("Callbacks still changed or persisted objects");
    factory.runInTransaction(manager -> assertThat(manager.find(Link.class, 1L)).isNull());
  }
}

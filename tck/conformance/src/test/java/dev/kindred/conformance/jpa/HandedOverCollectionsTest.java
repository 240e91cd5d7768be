package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Objects may exchange whole collections that were never loaded. */
class HandedOverCollectionsTest {
  @Entity
  static class Shelf {
    @Id long id;

    @OneToMany(cascade = CascadeType.ALL)
    List<Jar> owned = new ArrayList<>();

    @ManyToMany(cascade = CascadeType.PERSIST)
    Set<Lid> shared = new HashSet<>();
  }

  @Entity
  static class Jar {
    @Id long id;
  }

  @Entity
  static class Lid {
    @Id long id;
  }

  @RegisterExtension final Units units = new Units();

  @Test
  void twoOwnersSwapTheirCollections() {
    EntityManagerFactory factory = units.jpa(Shelf.class);
    for (long id = 1; id <= 2; id++) {
      Shelf shelf = new Shelf();
      Jar jar = new Jar();
      Lid lid = new Lid();
      shelf.id = id;
      jar.id = id;
      lid.id = id;
      shelf.owned.add(jar);
      shelf.shared.add(lid);
      factory.runInTransaction(manager -> manager.persist(shelf));
    }
    factory.runInTransaction(
        manager -> {
          Shelf first = manager.find(Shelf.class, 1L);
          Shelf second = manager.find(Shelf.class, 2L);
          List<Jar> owned = first.owned;
          first.owned = second.owned;
          second.owned = owned;
          Set<Lid> shared = first.shared;
          first.shared = second.shared;
          second.shared = shared;
        });
    factory.runInTransaction(
        manager -> {
          for (long id = 1; id <= 2; id++) {
            Shelf shelf = manager.find(Shelf.class, id);
            assertThat(shelf.owned).extracting(jar -> jar.id).containsExactly(3 - id);
            assertThat(shelf.shared).extracting(lid -> lid.id).containsExactly(3 - id);
          }
        });
  }
}

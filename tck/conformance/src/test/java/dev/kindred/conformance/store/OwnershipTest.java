package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnershipTest extends EngineContract {
  private final Entity pet = entity("/Owner:1/Pet:1", "name", "Leo");
  private final Entity visit = entity("/Owner:1/Pet:1/Visit:1", "cost", 1);

  @BeforeEach
  void storeAnOwnerWithAPetAndAVisit() {
    Stream.of("Owner", "Pet", "Visit")
        .forEach(kind -> catalog.declare(KindSchema.of(kind).withLocators()));
    catalog.record(new Relation("Owner.pets", "Owner", "Pet", true, true));
    catalog.record(new Relation("Pet.visits", "Pet", "Visit", true, false));
    commit(
        session ->
            Stream.of(visit, pet, entity("/Owner:1"), entity("/Owner:2")).forEach(session::insert));
  }

  private void movePet(Session session, String to) {
    session.move(session.locate(key("/Pet:1")), pet.withKey(key(to)));
  }

  @Test
  void theFirstRecordOfARelationWins() {
    assertThat(catalog.record(new Relation("Owner.pets", "Owner", "Pet", false, true)).owned())
        .isTrue();
    assertThat(catalog.relation("Owner.toys")).isNull();
  }

  @Test
  void aFlatKeyFindsAnOwnedEntity() {
    assertThat(begin().locate(key("/Visit:1"))).isEqualTo(visit);
    assertThat(
            begin().locate(List.of(key("/Pet:1"), key("/Pet:2"), key("/Owner:2"), key("/Note:1"))))
        .containsExactly(pet, null, entity("/Owner:2"), null);
  }

  @Test
  void idsAreUniqueAcrossOwners() {
    put(entity("/Pet:2"));
    for (List<String> keys :
        List.of(
            List.of("/Owner:2/Pet:1"),
            List.of("/Pet:1"),
            List.of("/Owner:2/Pet:2"),
            List.of("/Owner:1/Pet:3", "/Owner:2/Pet:3"),
            List.of("/Pet:3", "/Owner:2/Pet:3"))) {
      assertThatThrownBy(() -> datastore.put(keys.stream().map(EngineContract::entity).toList()))
          .isInstanceOf(DuplicateKeyException.class);
    }
  }

  @Test
  void kindsWithoutLocatorsAreFree() {
    put(entity("/Owner:1/Note:1"), entity("/Owner:9/Note:1"));
    assertThatThrownBy(() -> catalog.declare(KindSchema.of("Note").withLocators()))
        .isInstanceOf(DuplicateKeyException.class)
        .hasMessageContaining("/Owner:9/Note:1");
    datastore.delete(key("/Owner:1/Note:1"));
    catalog.declare(KindSchema.of("Note").withLocators());
    assertThat(begin().locate(key("/Note:1")).key()).hasToString("/Owner:9/Note:1");
  }

  @Test
  void aMoveTakesDescendantsAndLocatorsAlong() {
    put(entity("/Owner:1/Pet:1/Note:1"));
    for (String to : List.of("/Owner:2/Pet:1", "/Pet:1", "/Owner:1/Pet:1")) {
      commit(
          session -> {
            movePet(session, to);
            assertThat(session.locate(key("/Visit:1")).key()).hasToString(to + "/Visit:1");
          });
      assertThat(begin().locate(key("/Visit:1")).key()).hasToString(to + "/Visit:1");
      assertThat(keys(Scan.kind("", "Note"))).containsExactly(to + "/Note:1");
      assertThat(keys(Scan.kind("", "Pet"))).containsExactly(to);
    }
  }

  @Test
  void writesFollowTheMoveOfAnAncestor() {
    Entity dearer = visit.toBuilder().set("cost", 2).build();
    commit(
        session -> {
          movePet(session, "/Pet:1");
          session.check();
          movePet(session, "/Owner:2/Pet:1");
          assertThat(session.update(visit, dearer).key()).hasToString("/Owner:2/Pet:1/Visit:1");
          session.insert(entity("/Owner:1/Pet:1/Visit:2"));
        });
    commit(
        session -> {
          session.delete(dearer);
          session.insert(entity("/Owner:1/Pet:1/Visit:3"));
        });
    assertThat(keys(Scan.kind("", "Visit")))
        .containsExactly("/Owner:2/Pet:1/Visit:2", "/Owner:2/Pet:1/Visit:3");
    assertThatThrownBy(() -> commit(session -> session.delete(pet)))
        .isInstanceOf(ConflictException.class);
  }

  @Test
  void anIdMayBeReusedUnderAnotherOwnerInAnyOrder() {
    commit(
        session -> {
          session.delete(visit);
          session.delete(pet);
          session.insert(entity("/Owner:2/Pet:1/Visit:1"));
          session.insert(entity("/Owner:2/Pet:1"));
        });
    assertThat(begin().locate(key("/Visit:1")).key()).hasToString("/Owner:2/Pet:1/Visit:1");
  }

  @Test
  void anEntityMayMoveThereAndBackButNotBelowItself() {
    commit(
        session -> {
          movePet(session, "/Pet:1");
          movePet(session, "/Owner:1/Pet:1");
        });
    assertThat(begin().locate(key("/Visit:1"))).isEqualTo(visit);
    assertThatThrownBy(() -> movePet(begin(), "/Owner:1/Pet:1/Visit:1/Pet:1"))
        .hasMessageContaining("below itself");
  }

  @Test
  void noChildIsStranded() {
    assertThatThrownBy(() -> put(entity("/Owner:9/Pet:2")))
        .hasMessageContaining("owner of /Owner:9/Pet:2");
    assertThatThrownBy(() -> datastore.delete(key("/Owner:1")))
        .hasMessageContaining("owns /Owner:1/Pet:1");

    Session adding = begin();
    adding.insert(entity("/Owner:2/Pet:2"));
    datastore.delete(key("/Owner:2"));
    assertThatThrownBy(adding::commit).isInstanceOf(ConstraintViolationException.class);

    Session moving = begin();
    movePet(moving, "/Pet:1");
    put(entity("/Owner:1/Pet:1/Visit:2"));
    assertThatThrownBy(moving::commit)
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("/Visit:2");

    datastore.delete(keys(Scan.descendants(key("/Owner:1"))).stream().map(Key::parse).toList());
    put(entity("/Pet:1"), entity("/Visit:1"));
    assertThat(keys(Scan.kind("", "Visit"))).containsExactly("/Visit:1");
  }

  @Test
  void anEntityIsAlwaysFoundWhileItMoves() {
    AtomicBoolean done = new AtomicBoolean();
    inParallel(
        3,
        thread -> {
          try {
            for (int i = 0; thread == 0 ? i < 1500 : !done.get(); i++) {
              String to = List.of("/Owner:2/Pet:1", "/Pet:1", "/Owner:1/Pet:1").get(i % 3);
              if (thread == 0) {
                commit(session -> movePet(session, to));
              }
              assertThat(begin().locate(key("/Pet:1"))).isNotNull();
              assertThat(begin().locate(List.of(key("/Visit:1"), key("/Pet:1"))))
                  .doesNotContainNull();
            }
          } finally {
            done.set(true);
          }
        });
  }
}

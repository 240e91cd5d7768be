package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConstraintsTest extends EngineContract {
  private static final KindSchema USERS = KindSchema.of("User").withUnique("email");

  private void assertRefused(Runnable write, String... words) {
    assertThatThrownBy(write::run)
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContainingAll(words);
  }

  private void declareReferences() {
    catalog.declare(KindSchema.of("User").withLocators());
    catalog.declare(
        KindSchema.of("Post")
            .withReference("by", "User", true)
            .withReference("seen", "User", false));
  }

  @Test
  void uniqueValuesAreComparedByValueAndNullsAreExempt() {
    catalog.declare(USERS);
    String longText = "x".repeat(5000);
    put(
        entity("/User:1", "email", 1),
        entity("/User:2"),
        entity("/User:3", "email", null),
        entity("/User:4", "email", longText));
    put(entity("\"t\"/User:1", "email", 1), entity("/User:5", "email", longText + "y"));
    assertRefused(
        () -> put(entity("/User:9", "email", new BigDecimal("1.00"))), "/User:9", "email");
    assertRefused(() -> put(entity("/User:9", "email", longText)), "/User:9");
    assertRefused(
        () -> put(entity("/User:8", "email", "a"), entity("/User:9", "email", "a")), "/User:9");
  }

  @Test
  void uniqueValuesCanBeSwappedAndReused() {
    catalog.declare(USERS);
    put(entity("/User:1", "email", "a"), entity("/User:2", "email", "b"));
    put(entity("/User:1", "email", "b"), entity("/User:2", "email", "a"));
    assertRefused(() -> put(entity("/User:3", "email", "a")), "/User:3");
    datastore.delete(key("/User:2"));
    put(entity("/User:3", "email", "a"));
    assertThat(keys(Scan.index("", Index.of("User", "email"), List.of(), Range.ALL)))
        .containsExactly("/User:3", "/User:1");
  }

  @Test
  void aCheckKnowsTheWritesOfEarlierChecks() {
    catalog.declare(USERS);
    put(entity("/User:1", "email", "a"));
    Session session = begin();
    session.delete(key("/User:1"));
    session.check();
    session.put(entity("/User:2", "email", "a"));
    session.check();
    session.put(entity("/User:3", "email", "a"));
    assertRefused(session::check, "/User:3");
    session.delete(key("/User:2"));
    session.check();
    session.commit();
    assertThat(keys(Scan.kind("", "User"))).containsExactly("/User:3");
  }

  @Test
  void oneOfManyRacersGetsEachUniqueValue() {
    catalog.declare(USERS);
    AtomicInteger refusals = new AtomicInteger();
    inParallel(
        4,
        thread -> {
          for (int value = 0; value < 200; value++) {
            try {
              put(entity(datastore.allocateKey("User"), "email", value));
            } catch (ConstraintViolationException e) {
              refusals.incrementAndGet();
            }
          }
        });
    assertThat(keys(Scan.kind("", "User"))).hasSize(200);
    assertThat(refusals).hasValue(600);
  }

  @Test
  void aNewUniqueConstraintCoversStoredDataOrFailsNamingTheKey() {
    put(
        entity("\"t\"/User:1", "email", "a"),
        entity("\"t\"/User:2", "email", "a"),
        entity("/User:1", "email", "a"));
    assertRefused(() -> catalog.declare(USERS), "\"t\"/User:2");
    assertThat(catalog.schema("User").unique()).isEmpty();
    datastore.delete(key("\"t\"/User:2"));
    catalog.declare(USERS);
    assertRefused(() -> put(entity("\"t\"/User:3", "email", "a")), "/User:3");

    catalog.declare(KindSchema.of("User"));
    put(entity("/User:2", "email", "a"));
    assertThat(keys(Scan.kind("", "User"))).hasSize(2);
  }

  @Test
  void aReferenceNeedsItsTargetAtCommit() {
    declareReferences();
    assertRefused(
        () -> put(entity("/Post:1", "by", key("/User:1"))), "/Post:1", "/User:1", "does not exist");
    put(
        entity("/Post:1", "by", List.of(key("/User:1")), "seen", key("/User:9")),
        entity("/Team:1/User:1"));
    assertRefused(() -> put(entity("/Post:2", "by", key("/Team:1/User:1"))), "flat");
    assertRefused(() -> put(entity("/Post:2", "by", key("\"t\"/User:1"))), "namespace");
    assertRefused(() -> put(entity("/Post:2", "by", "Bob")), "must hold keys");
  }

  @Test
  void aNewReferenceCoversStoredDataOrFailsNamingTheKey() {
    KindSchema users = USERS.withLocators().withReference("boss", "User", true);
    datastore.put(
        IntStream.range(0, 600)
            .mapToObj(
                id -> entity("/Team:1/User:" + id, "boss", Key.of("User", id + 1), "email", id))
            .toList());
    assertRefused(
        () -> catalog.declare(users), "boss of /Team:1/User:599", "/User:600", "does not exist");
    assertThat(catalog.schema("User")).isEqualTo(KindSchema.of("User"));
    assertThat(keys(Scan.kind("", "~at.User"))).isEmpty();

    put(entity("/User:600"));
    catalog.declare(users);
    assertRefused(() -> datastore.delete(key("/User:600")), "/Team:1/User:599");
  }

  @Test
  void storedReferencesCanBeTrusted() {
    put(entity("/Post:1", "by", key("/User:1")));
    catalog.declareTrustingStoredReferences(
        KindSchema.of("Post").withReference("by", "User", true));
    assertRefused(() -> put(entity("/Post:2", "by", key("/User:1"))), "/Post:2");
  }

  @Test
  void aReferredEntityCanMoveButNotGo() {
    declareReferences();
    Entity user = entity("/User:1");
    put(user, entity("/Post:1", "by", user.key()));
    assertRefused(() -> datastore.delete(user.key()), "/User:1", "/Post:1");
    assertRefused(
        () ->
            commit(
                session -> {
                  session.put(entity("/Post:1", "by", user.key(), "n", 1));
                  session.delete(user);
                }),
        "/Post:1");
    commit(session -> session.move(user, entity("/Team:1/User:1")));
    datastore.delete(List.of(key("/Team:1/User:1"), key("/Post:1")));
    assertThat(begin().locate(user.key())).isNull();
  }

  @Test
  void ofARacingReferenceAndRemovalExactlyOneWins() {
    declareReferences();
    int users = 300;
    IntStream.range(0, users).forEach(id -> put(entity(Key.of("User", id))));
    CyclicBarrier round = new CyclicBarrier(2);
    AtomicInteger refusals = new AtomicInteger();
    inParallel(
        2,
        thread -> {
          for (int id = 0; id < users; id++) {
            try {
              round.await();
              if (thread == 0) {
                datastore.delete(Key.of("User", id));
              } else {
                put(entity(Key.of("Post", id), "by", Key.of("User", id)));
              }
            } catch (ConstraintViolationException e) {
              refusals.incrementAndGet();
            } catch (Exception e) {
              round.reset();
              throw new AssertionError(e);
            }
          }
        });
    assertThat(refusals).hasValue(users);
    assertThat(keys(Scan.kind("", "Post")).stream().map(post -> post.replace("Post", "User")))
        .containsExactlyElementsOf(keys(Scan.kind("", "User")));
  }
}

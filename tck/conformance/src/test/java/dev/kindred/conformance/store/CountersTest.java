package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountersTest extends EngineContract {
  private final Entity poll = entity("/Poll:1");
  private final CounterId votes = CounterId.field(poll.key(), "votes");

  @BeforeEach
  void declarePolls() {
    catalog.declare(KindSchema.of("Poll").withLocators().withCounter("votes"));
  }

  private Long total() {
    return begin().counters().total(votes);
  }

  private void createPoll(long initial) {
    commit(
        session -> {
          session.counters().create(votes, 4, initial);
          session.insert(poll);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20})
  void eightThreadsGetTheExactTotalAndNoConflict(int shards) {
    inParallel(
        8,
        thread -> {
          for (int i = 0; i < 500; i++) {
            Transaction transaction = datastore.begin();
            transaction.counter("hits", shards).get();
            transaction.counter("hits", shards).add(1);
            transaction.commit();
          }
        });
    assertThat(datastore.counter("hits").get()).isEqualTo(4000);
    assertThat(keys(Scan.kind("", "~Counter"))).hasSize(1);
    assertThat(keys(Scan.kind("", "~CounterShard"))).hasSize(shards);
  }

  @Test
  void aTransactionSeesItsOwnDeltaAndRollbackDropsIt() {
    assertThat(total()).isNull();
    createPoll(5);
    try (Session session = begin()) {
      session.counters().add(votes, 4, 1);
      assertThat(session.counters().totals(List.of(votes, CounterId.named("", "none"))))
          .containsExactly(6L, null);
    }
    assertThat(total()).isEqualTo(5);
  }

  @Test
  void settingConflictsWithAChangeSinceTheRead() {
    createPoll(100);
    Session late = begin();
    late.counters().set(votes, 4, 100, 0);
    commit(
        session -> {
          session.counters().add(votes, 4, 1);
          session.counters().set(votes, 4, 101, 0);
          session.counters().add(votes, 4, 2);
        });
    assertThatThrownBy(late::check).isInstanceOf(ConflictException.class);
    assertThatThrownBy(late::commit).isInstanceOf(ConflictException.class);
    assertThat(total()).isEqualTo(2);
  }

  @Test
  void twoTransactionsMaySeedOneCounter() {
    put(poll);
    List<Session> sessions = List.of(begin(), begin());
    for (Session session : sessions) {
      session.counters().create(votes, 4, 10);
      session.counters().add(votes, 4, 1);
    }
    sessions.forEach(Session::commit);
    assertThat(total()).isEqualTo(12);
  }

  @Test
  void theShardCountOnlyGrows() {
    for (int shards : new int[] {2, 8, 3}) {
      datastore.counter("hits", shards).add(1);
    }
    assertThat(datastore.get(Key.of("~Counter", "#hits")).get("shards")).isEqualTo(8L);
    assertThat(datastore.counter("hits").get()).isEqualTo(3);
    assertThatThrownBy(() -> datastore.counter("hits", 0).add(1)).hasMessageContaining("1 to 1024");
  }

  @Test
  void overflowIsAnErrorWhicheverShardIsChosen() {
    Counter counter = datastore.counter("big");
    counter.set(Long.MAX_VALUE - 10);
    IntStream.range(0, 10).forEach(i -> counter.add(1));
    assertThatThrownBy(() -> counter.add(1))
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContaining("overflow");
    assertThat(counter.get()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void countersSurviveAMoveButGoWithTheirOwnerForGood() {
    createPoll(0);
    IntStream.range(0, 20).forEach(i -> commit(session -> session.counters().add(votes, 4, 1)));
    commit(session -> session.move(poll, entity("/Site:1/Poll:1")));
    datastore.delete(poll.key());
    assertThat(total()).isEqualTo(20);

    Session late = begin();
    late.counters().add(votes, 4, 1);
    datastore.delete(key("/Site:1/Poll:1"));
    assertThatThrownBy(late::commit).isInstanceOf(ConflictException.class);
    assertThat(keys(Scan.kind("", "~Counter"))).isEmpty();
    assertThat(keys(Scan.kind("", "~CounterShard"))).isEmpty();
  }

  @Test
  void aRecreatedOwnerStartsAfresh() {
    createPoll(7);
    commit(
        session -> {
          session.counters().add(votes, 4, 100);
          session.delete(poll);
          assertThat(session.counters().total(votes)).isNull();
          session.insert(poll);
          session.counters().create(votes, 4, 1);
        });
    assertThat(total()).isEqualTo(1);
  }
}

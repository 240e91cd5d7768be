package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Counter;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreCounter;
import dev.kindred.datastore.DatastoreWriter;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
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

  private Entity createPoll(long initial) {
    commit(
        session -> {
          session.counters().create(votes, 4, initial);
          session.insert(poll);
        });
    return datastore.get(poll.key());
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
    assertThat(datastore.counter("hits").shardValues().stream().filter(value -> value > 0))
        .hasSizeGreaterThanOrEqualTo(shards);
  }

  @Test
  void aTransactionSeesItsOwnDeltaAndRollbackDropsIt() {
    assertThat(total()).isNull();
    createPoll(5);
    try (Session session = begin()) {
      session.counters().add(votes, 4, 1);
      assertThat(
              session.counters().totals(List.of(votes, CounterId.named("", "none")), Duration.ZERO))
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
    datastore.counter("hits", 1).growTo(4);
    assertThat(datastore.counter("hits").shardCount()).isEqualTo(8);
    assertThat(datastore.counter("none").shardCount()).isZero();
    assertThatThrownBy(() -> datastore.counter("hits").growTo(1025))
        .hasMessageContaining("1 to 1024");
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
    Entity stored = createPoll(0);
    IntStream.range(0, 20).forEach(i -> commit(session -> session.counters().add(votes, 4, 1)));
    commit(session -> session.move(stored, stored.withKey(key("/Site:1/Poll:1"))));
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
    Entity stored = createPoll(7);
    commit(
        session -> {
          session.counters().add(votes, 4, 100);
          session.delete(stored);
          assertThat(session.counters().total(votes)).isNull();
          session.insert(poll);
          session.counters().create(votes, 4, 1);
        });
    assertThat(total()).isEqualTo(1);
  }

  @Test
  void growingLeavesEveryShardAsItIs() {
    DatastoreCounter counter = datastore.counter("hits", 3);
    IntStream.range(0, 30).forEach(i -> counter.add(1));
    List<Long> before = counter.shardValues();
    counter.growTo(5);
    assertThat(before).hasSize(3).allMatch(value -> value > 5);
    assertThat(counter.shardValues())
        .hasSize(5)
        .startsWith(before.toArray(Long[]::new))
        .endsWith(0L, 0L);
  }

  @Test
  void theShardsGrowWhileWritersRun() {
    createPoll(0);
    inParallel(
        5,
        thread -> {
          long last = 0;
          for (int i = 1; i <= 200; i++) {
            Transaction transaction = datastore.begin();
            DatastoreCounter counter = transaction.counter(poll.key(), "votes");
            if (thread == 0) {
              counter.growTo(i);
              assertThat(counter.get()).isBetween(last, 800L);
              last = counter.get();
            } else {
              counter.add(1);
            }
            transaction.commit();
          }
        });
    assertThat(total()).isEqualTo(800);
    assertThat(datastore.counter(poll.key(), "votes").shardCount()).isGreaterThanOrEqualTo(200);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void fiftyOpenTransactionsReadAndAddWithoutAConflict(Isolation isolation) {
    createPoll(0);
    List<Transaction> open = Stream.generate(() -> datastore.begin(isolation)).limit(50).toList();
    for (Transaction transaction : open) {
      transaction.get(poll.key());
      for (Counter counter :
          List.of(transaction.counter("hits"), transaction.counter(poll.key(), "votes"))) {
        assertThat(counter.get()).isZero();
        counter.add(1);
        assertThat(counter.get()).isOne();
      }
    }
    inParallel(50, thread -> open.get(thread).commit());
    assertThat(List.of(total(), datastore.counter("hits").get())).containsOnly(50L);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void aSetIsCheckedAgainstTheTotalThatTheTransactionRead(Isolation isolation) {
    datastore.counter("hits").add(10);
    Transaction doubling = datastore.begin(isolation);
    long read = doubling.counter("hits").get();
    datastore.counter("hits").add(5);
    doubling.counter("hits").set(2 * read);
    assertThatThrownBy(doubling::commit).isInstanceOf(ConflictException.class);

    try (Transaction again = datastore.begin(isolation)) {
      Counter counter = again.counter("hits");
      counter.get();
      counter.add(1);
      counter.set(7);
      counter.add(1);
      counter.set(2 * counter.get());
      again.commit();
    }
    assertThat(datastore.counter("hits").get()).isEqualTo(16);
  }

  @Test
  void aLargeTotalStillSpreadsItsAddsAndStopsAtEitherEnd() {
    DatastoreCounter counter = datastore.counter("big", 4);
    counter.set(Long.MAX_VALUE / 2);
    IntStream.range(0, 8).forEach(i -> counter.add(1));
    assertThat(counter.shardValues()).hasSize(4).doesNotContain(0L, Long.MAX_VALUE / 2);
    counter.add(Long.MIN_VALUE);
    counter.add(Long.MIN_VALUE - counter.get());
    assertThatThrownBy(() -> counter.add(-1)).hasMessageContaining("big would overflow a long");
    assertThat(counter.get()).isEqualTo(Long.MIN_VALUE);
  }

  @Test
  void aDeltaForARemovedOwnerMissesTheNextOne() {
    Entity first = createPoll(3);
    Transaction late = datastore.begin(Isolation.READ_COMMITTED);
    late.counter(poll.key(), "votes").add(1);
    datastore.delete(poll.key());
    assertThatThrownBy(() -> datastore.counter(poll.key(), "votes").add(1))
        .hasMessageContaining("its owner is not in the store");
    put(first);
    assertThatThrownBy(late::commit)
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("Poll.votes of /Poll:1");
    assertThat(datastore.counter(poll.key(), "votes").get()).isZero();
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void writingAnOwnerConflictsWithAChangeSinceItsRead(Isolation isolation) {
    List<Consumer<DatastoreWriter>> writes =
        List.of(
            writer -> writer.put(entity("/Poll:1", "question", "Why?")),
            writer -> writer.delete(poll.key()));
    for (Consumer<DatastoreWriter> first : writes) {
      for (Consumer<DatastoreWriter> second : writes) {
        put(poll);
        Transaction late = datastore.begin(isolation);
        late.get(poll.key());
        first.accept(datastore);
        second.accept(late);
        assertThatThrownBy(late::commit).isInstanceOf(ConflictException.class);
      }
    }
  }

  @Test
  void aNumberInAPutIsCheckedAgainstTheTotalThatTheTransactionRead() {
    createPoll(3);
    Transaction late = datastore.begin(Isolation.READ_COMMITTED);
    long seen = late.counter(poll.key(), "votes").get();
    datastore.counter(poll.key(), "votes").add(5);
    late.put(entity("/Poll:1", "votes", seen + 1));
    assertThatThrownBy(late::commit).isInstanceOf(ConflictException.class);

    datastore.runInTransaction(
        transaction -> {
          DatastoreCounter counter = transaction.counter(poll.key(), "votes");
          transaction.put(entity("/Poll:1", "votes", counter.get() + 1));
          counter.set(20);
        });
    assertThat(total()).isEqualTo(20);
  }

  @Test
  void aPutKeepsTheOwnerAndItsTotalUnlessItGivesANumber() {
    createPoll(3);
    Transaction adding = datastore.begin(Isolation.READ_COMMITTED);
    adding.counter(poll.key(), "votes").add(1);
    put(entity("/Poll:1", "question", "Why?"));
    adding.commit();
    assertThat(total()).isEqualTo(4);

    put(entity("/Poll:1", "votes", 9), entity("/Poll:2", "votes", 2));
    assertThat(total()).isEqualTo(9);
    assertThat(datastore.counter(key("/Poll:2"), "votes").get()).isEqualTo(2);
    assertThat(datastore.get(poll.key()).has("votes")).isFalse();
    assertThatThrownBy(() -> put(entity("/Poll:1", "votes", "many")))
        .hasMessageContaining("takes a whole number");
    assertThatThrownBy(() -> datastore.counter(poll.key(), "question"))
        .hasMessageContaining("Poll.question is not a sharded counter");
  }
}

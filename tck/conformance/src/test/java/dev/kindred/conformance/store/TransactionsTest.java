package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TransactionsTest extends EngineContract {
  private final Entity one = entity("/A:1", "n", 1);
  private final Entity two = entity("/A:1", "n", 2);

  private static void add(Transaction transaction, Key key, long amount) {
    transaction.put(entity(key, "n", transaction.get(key).require("n", Long.class) + amount));
  }

  @Test
  void writesAreSeenByTheirTransactionAloneUntilCommit() {
    try (Transaction transaction = datastore.begin()) {
      transaction.put(one);
      assertThat(transaction.get(one.key())).isEqualTo(one);
      assertThat(datastore.get(one.key())).isNull();
    }
    assertThat(datastore.get(one.key())).isNull();
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void noUpdateIsLost(Isolation isolation) {
    put(one);
    Transaction late = datastore.begin(isolation);
    add(late, one.key(), 10);
    late.put(entity("/Other:1"));
    put(two);
    assertThatThrownBy(late::commit)
        .isInstanceOfSatisfying(
            ConflictException.class, e -> assertThat(e.key()).isEqualTo(one.key()));
    assertThat(datastore.get(List.of(one.key(), key("/Other:1")))).containsExactly(two, null);
    assertThatThrownBy(() -> late.get(one.key())).isInstanceOf(IllegalStateException.class);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void creatingWhatWasReadAsAbsentConflicts(Isolation isolation) {
    Transaction late = datastore.begin(isolation);
    assertThat(late.get(one.key())).isNull();
    put(two);
    late.put(one);
    assertThatThrownBy(late::commit).isInstanceOf(ConflictException.class);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void retriedTransfersKeepTheTotalInEveryState(Isolation isolation) {
    List<Key> accounts = LongStream.range(0, 4).mapToObj(id -> Key.of("Account", id)).toList();
    accounts.forEach(key -> put(entity(key, "n", 0)));
    inParallel(
        4,
        thread -> {
          for (int i = 0; i < 200; i++) {
            datastore.transaction(
                isolation,
                transaction -> {
                  add(transaction, accounts.get(thread), -thread - 1);
                  add(transaction, accounts.get((thread + 1) % 4), thread + 1);
                  return null;
                });
            assertThat(
                    datastore.get(accounts).stream()
                        .mapToLong(account -> account.require("n", Long.class))
                        .sum())
                .isZero();
          }
        });
    assertThat(datastore.get(accounts))
        .extracting(account -> account.get("n"))
        .containsExactly(600L, -200L, -200L, -200L);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void onlyReadCommittedAllowsWriteSkewAndReadSkew(Isolation isolation) {
    put(one, entity("/B:1", "n", 1));
    Transaction late = datastore.begin(isolation);
    late.get(one.key());
    put(two);
    late.put(entity("/B:1", "n", 0));
    if (isolation == Isolation.READ_COMMITTED) {
      assertThat(late.get(one.key())).isEqualTo(two);
      late.commit();
    } else {
      assertThat(late.get(one.key())).isEqualTo(one);
      assertThatThrownBy(late::commit).isInstanceOf(ConflictException.class);
    }
  }

  @Test
  void serializableChecksJustThePartOfARangeThatWasRead() {
    put(entity("/A:10"), entity("/A:20"), entity("/A:30"));
    readTwoRowsThen(() -> put(entity("/A:25"))).commit();
    assertThatThrownBy(readTwoRowsThen(() -> put(entity("/A:15")))::commit)
        .hasMessageContaining("/A:15");
    assertThatThrownBy(readTwoRowsThen(() -> put(entity("/A:10", "n", 1)))::commit)
        .hasMessageContaining("/A:10");
    assertThatThrownBy(readTwoRowsThen(() -> datastore.delete(key("/A:15")))::commit)
        .isInstanceOf(ConflictException.class);
  }

  private Session readTwoRowsThen(Runnable interference) {
    Session session = store.begin(Isolation.SERIALIZABLE);
    try (ReadView view = session.view();
        Rows rows = view.scan(Scan.kind("", "A"))) {
      assertThat(rows.next() && rows.next()).isTrue();
    }
    session.put(entity("/B:1"));
    interference.run();
    return session;
  }

  @Test
  void serializableSeesAPhantomInAnEmptyIndexRange() {
    datastore.declareIndex(Index.of("A", "n"));
    Session session = store.begin(Isolation.SERIALIZABLE);
    assertThat(keys(session, Scan.index("", Index.of("A", "n"), List.of(1), Range.ALL))).isEmpty();
    session.put(entity("/A:2", "n", 1));
    put(one);
    assertThatThrownBy(session::commit).isInstanceOf(ConflictException.class);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void writersInOneGroupConflictOnlyUnderEntityGroup(Isolation isolation) {
    Transaction late = datastore.begin(isolation);
    late.put(entity("/A:1/B:1"));
    put(entity("/A:1/B:2"));
    if (isolation == Isolation.ENTITY_GROUP) {
      assertThatThrownBy(late::commit).hasMessageContaining("entity group");
    } else {
      late.commit();
      assertThat(keys(Scan.descendants(key("/A:1")))).hasSize(2);
    }
  }

  @Test
  void retriesAreBoundedAndKeepEarlierFailures() {
    put(one);
    AtomicInteger attempts = new AtomicInteger();
    assertThatThrownBy(
            () ->
                datastore.runInTransaction(
                    transaction -> {
                      add(transaction, one.key(), 1);
                      put(entity(one.key(), "n", -attempts.incrementAndGet()));
                    }))
        .isInstanceOfSatisfying(
            ConflictException.class, e -> assertThat(e.getSuppressed()).hasSize(29));
    assertThat(attempts).hasValue(30);
  }

  @Test
  void aStaleEntityFromAnEarlierSessionConflictsAtCheckAndAtCommit() {
    put(one);
    commit(session -> session.update(one, two));
    Session stale = begin();
    stale.delete(one);
    assertThatThrownBy(stale::check).isInstanceOf(ConflictException.class);
    assertThatThrownBy(stale::commit).isInstanceOf(ConflictException.class);
    assertThat(datastore.get(one.key())).isEqualTo(two);
  }

  @Test
  void writesOfOneKeyCompose() {
    commit(
        session -> {
          session.update(session.insert(one), two);
          session.check();
          assertThatThrownBy(() -> session.insert(one)).isInstanceOf(DuplicateKeyException.class);
          assertThatThrownBy(() -> session.delete(one)).isInstanceOf(ConflictException.class);
          assertThat(datastore.get(one.key())).isNull();
        });
    commit(
        session -> {
          session.delete(two);
          session.insert(one);
        });
    assertThatThrownBy(() -> commit(session -> session.insert(two)))
        .isInstanceOf(DuplicateKeyException.class);
    assertThat(datastore.get(one.key())).isEqualTo(one);
  }

  @Test
  void thousandsOfGroupsCommitTogether() {
    datastore.put(LongStream.range(0, 2600).mapToObj(id -> entity(Key.of("A", id))).toList());
    assertThat(keys(Scan.kind("", "A"))).hasSize(2600);
  }
}

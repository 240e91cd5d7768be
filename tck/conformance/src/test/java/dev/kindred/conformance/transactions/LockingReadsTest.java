package dev.kindred.conformance.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;

import dev.kindred.Key;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.transactions.Bank.Account;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.conformance.transactions.Bank.Vault;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.LockException;
import dev.kindred.datastore.LockMode;
import dev.kindred.datastore.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.jdo.JDODataStoreException;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.PersistenceManager;
import javax.jdo.annotations.PersistenceCapable;
import javax.jdo.annotations.PrimaryKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The locks of JDO and of the native API. */
class LockingReadsTest {
  private static final Key FIRST = Key.of("Account", 1);

  @PersistenceCapable(serializeRead = "true")
  static class Ticket {
    @PrimaryKey long id = 1;
    long next;
  }

  @RegisterExtension final Units units = new Units();
  private final Bank bank = Bank.open(units, Map.of());

  @BeforeEach
  void store() {
    bank.jpa()
        .runInTransaction(
            manager -> {
              manager.persist(Account.of(1, 0));
              manager.persist(Vault.in(Branch.of(1), 1).branch);
            });
  }

  private static void inThreads(int threads, IntConsumer work) {
    IntStream.range(0, threads)
        .mapToObj(
            thread ->
                CompletableFuture.runAsync(
                    () -> work.accept(thread), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static void repeatedInThreads(Runnable work) {
    inThreads(4, thread -> IntStream.range(0, 50).forEach(i -> work.run()));
  }

  private boolean isLocked(Key key) {
    try (Transaction other = bank.datastore().begin()) {
      return catchRuntimeException(() -> other.lock(List.of(key), LockMode.SHARED, Duration.ZERO))
          instanceof LockException;
    }
  }

  @Test
  void everyReadWithSerializeReadWaitsAndThenSeesTheLatestState() {
    List<Function<PersistenceManager, Account>> reads =
        List.of(
            manager -> manager.getObjectById(Account.class, 1L),
            manager ->
                (Account)
                    manager.getObjectById(manager.newObjectIdInstance(Account.class, 1L), false),
            manager ->
                (Account) manager.getObjectsById(manager.newObjectIdInstance(Account.class, 1L))[0],
            manager -> manager.newQuery(Account.class, "balance >= 0").executeUnique(),
            manager -> manager.getExtent(Account.class).iterator().next());
    for (Function<PersistenceManager, Account> read : reads) {
      repeatedInThreads(
          () ->
              Units.run(
                  bank.jdo(),
                  manager -> {
                    manager.currentTransaction().setSerializeRead(true);
                    read.apply(manager).balance++;
                  }));
    }
    assertThat(bank.datastore().get(FIRST).get("balance")).isEqualTo(1000L);
  }

  @Test
  void aClassOrAQueryMayAskForLocksToo() {
    Units.run(bank.jdo(), manager -> manager.makePersistent(new Ticket()));
    repeatedInThreads(
        () ->
            Units.run(
                bank.jdo(),
                manager -> {
                  manager.getObjectById(Ticket.class, 1L).next++;
                  manager.newQuery(Account.class).serializeRead(true).executeUnique().balance++;
                }));
    assertThat(bank.datastore().get(List.of(FIRST, Key.of("Ticket", 1))))
        .extracting(entity -> entity.get(entity.has("next") ? "next" : "balance"))
        .containsExactly(200L, 200L);
  }

  @Test
  void membersAreLockedAndAQueryMayDecline() {
    Units.run(
        bank.jdo(),
        manager -> {
          manager.currentTransaction().setSerializeRead(true);
          manager.newQuery(Account.class).serializeRead(false).executeList();
          assertThat(manager.getObjectById(Branch.class, 1L).vaults).hasSize(1);
          assertThat(isLocked(FIRST)).isFalse();
          assertThat(isLocked(Key.of("Vault", 1))).isTrue();
        });
    assertThat(isLocked(Key.of("Vault", 1))).isFalse();
  }

  @Test
  void theManagersTimeoutsBoundItsWaits() {
    try (Transaction holder = bank.datastore().begin()) {
      holder.lock(FIRST);
      PersistenceManager manager = bank.jdo().getPersistenceManager();
      manager.setDatastoreReadTimeoutMillis(20);
      manager.setDatastoreWriteTimeoutMillis(30);
      manager.currentTransaction().begin();
      manager.currentTransaction().setSerializeRead(true);
      assertThatThrownBy(() -> manager.getObjectById(Account.class, 1L))
          .isInstanceOf(JDODataStoreException.class)
          .hasMessageContaining("after 20 ms");
      manager.currentTransaction().setSerializeRead(false);
      manager.getObjectById(Account.class, 1L).balance++;
      assertThatThrownBy(manager.currentTransaction()::commit).hasMessageContaining("after 30 ms");
      assertThatThrownBy(manager.newQuery(Account.class).serializeRead(true)::executeList)
          .hasMessageContaining("needs a transaction");
    }
  }

  @Test
  void makeTransactionalHasTheCommitCheckAnObjectThatWasOnlyRead() {
    PersistenceManager manager = bank.jdo().getPersistenceManager();
    manager.currentTransaction().setOptimistic(true);
    manager.currentTransaction().begin();
    manager.makeTransactional(manager.getObjectById(Account.class, 1L));
    Api.JPA.run(bank, teller -> teller.add(1, 1));
    assertThatThrownBy(manager.currentTransaction()::commit)
        .isInstanceOf(JDOOptimisticVerificationException.class);
  }

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void nativeWritersThatLockFirstNeverConflict(Isolation isolation) {
    repeatedInThreads(
        () ->
            bank.datastore()
                .retrying()
                .isolation(isolation)
                .attempts(1)
                .run(
                    transaction -> {
                      transaction.lock(FIRST);
                      new Teller.Native(transaction).add(1, 1);
                    }));
    assertThat(bank.datastore().get(FIRST).get("balance")).isEqualTo(200L);
  }

  @Test
  void theLoserOfADeadlockIsRunAgain() {
    CyclicBarrier bothHaveOne = new CyclicBarrier(2);
    AtomicInteger attempts = new AtomicInteger();
    inThreads(
        2,
        thread ->
            bank.datastore()
                .transaction(
                    Isolation.READ_COMMITTED,
                    transaction -> {
                      transaction.lock(Key.of("Account", 1 + thread));
                      if (attempts.incrementAndGet() <= 2) {
                        assertThatCode(bothHaveOne::await).doesNotThrowAnyException();
                      }
                      transaction.lock(Key.of("Account", 2 - thread));
                      new Teller.Native(transaction).add(1, 1);
                      return null;
                    }));
    assertThat(attempts).hasValue(3);
    assertThat(bank.datastore().get(FIRST).get("balance")).isEqualTo(2L);
  }
}

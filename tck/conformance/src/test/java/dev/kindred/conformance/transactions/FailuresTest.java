package dev.kindred.conformance.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.transactions.Bank.Account;
import dev.kindred.conformance.transactions.Bank.Branch;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.ReadOnlyException;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.testing.Fault;
import dev.kindred.datastore.testing.FaultInjector;
import jakarta.persistence.LockModeType;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.QueryTimeoutException;
import jakarta.persistence.RollbackException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.jdo.JDODataStoreException;
import javax.jdo.JDOFatalException;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.JDOReadOnlyException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How failures reach each API, the read-only mode, and the injector that causes them. */
class FailuresTest {
  @RegisterExtension final Units units = new Units();
  private final Bank bank = Bank.open(units, Map.of());
  private final FaultInjector faults = FaultInjector.on(bank.datastore());
  private final Maintenance maintenance = bank.datastore().maintenance();

  @BeforeEach
  void openAnAccount() {
    Api.JPA.run(bank, teller -> teller.open(1, 0));
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        Arguments.of(
            Fault.conflict(),
            ConflictException.class,
            OptimisticLockException.class,
            JDOOptimisticVerificationException.class),
        Arguments.of(
            Fault.commitTimeout(),
            DatastoreTimeoutException.class,
            QueryTimeoutException.class,
            JDODataStoreException.class),
        Arguments.of(
            Fault.commitOutage(),
            UnavailableException.class,
            PersistenceException.class,
            JDODataStoreException.class),
        Arguments.of(
            Fault.readOnly(),
            ReadOnlyException.class,
            PersistenceException.class,
            JDOReadOnlyException.class));
  }

  private RuntimeException failedDeposit(Api api) {
    Teller teller = api.begin(bank, null);
    teller.add(1, 1);
    return catchRuntimeException(teller::commit);
  }

  private long balance() {
    return bank.datastore().get(Key.of("Account", 1)).require("balance", Long.class);
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailedCommitIsTypedInEachApi(Fault fault, Class<?> own, Class<?> jpa, Class<?> jdo) {
    faults.inject(fault);
    assertThat(failedDeposit(Api.NATIVE)).isExactlyInstanceOf(own);
    assertThat(failedDeposit(Api.JPA))
        .isInstanceOf(RollbackException.class)
        .cause()
        .isExactlyInstanceOf(jpa)
        .cause()
        .isExactlyInstanceOf(own);
    RuntimeException underJdo = failedDeposit(Api.JDO);
    assertThat(underJdo).isExactlyInstanceOf(jdo);
    assertThat(DatastoreException.causing(underJdo))
        .isExactlyInstanceOf(own)
        .matches(failure -> ((DatastoreException) failure).isRetrySafe());
    assertThat(balance()).isZero();
  }

  @Test
  void anUnknownOutcomeNeverClaimsARollback() {
    faults.inject(Fault.lostReply());
    assertThat(failedDeposit(Api.NATIVE))
        .isInstanceOfSatisfying(
            OutcomeUnknownException.class, e -> assertThat(e.isRetrySafe()).isFalse());
    assertThat(failedDeposit(Api.JPA))
        .isExactlyInstanceOf(PersistenceException.class)
        .hasCauseInstanceOf(OutcomeUnknownException.class);
    assertThat(failedDeposit(Api.JDO))
        .isExactlyInstanceOf(JDOFatalException.class)
        .hasCauseInstanceOf(OutcomeUnknownException.class);
    assertThat(balance()).isEqualTo(3);
  }

  @Test
  void aCounterWhoseReplyIsLostRisesOnce() {
    bank.jpa().runInTransaction(manager -> manager.persist(Branch.of(1)));
    faults.inject(Fault.lostReply().times(3));
    List<Runnable> increments =
        List.of(
            () -> bank.datastore().counter("hits").add(1),
            () -> Kindred.retrying(bank.jpa()).run(jpa -> jpa.find(Branch.class, 1L).visits++),
            () ->
                Kindred.retrying(bank.jdo())
                    .run(jdo -> jdo.getObjectById(Branch.class, 1L).visits++));
    increments.forEach(each -> assertThatThrownBy(each::run).hasMessageContaining("no reply"));
    assertThat(bank.datastore().counter("hits").get()).isEqualTo(1);
    assertThat((long) bank.jpa().callInTransaction(jpa -> jpa.find(Branch.class, 1L).visits))
        .isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(Api.class)
  void readOnlyModeRefusesWritesAndAnswersReads(Api api) {
    Teller begunBefore = api.begin(bank, null);
    begunBefore.add(1, 1);
    maintenance.setReadOnly(true);
    assertThat(Kindred.datastore(bank.jdo()).maintenance().isReadOnly()).isTrue();
    assertThatThrownBy(begunBefore::commit).hasMessageContaining("read-only");
    assertThatThrownBy(() -> bank.datastore().counter("hits").add(1))
        .isInstanceOf(ReadOnlyException.class);
    api.run(bank, teller -> assertThat(teller.balancesFrom(0)).containsExactly(0L));
    maintenance.setReadOnly(false);
    api.run(bank, teller -> teller.add(1, 5));
    assertThat(balance()).isEqualTo(5);
  }

  @Test
  void inReadOnlyModeAFlushFailsAndALockingReadDoesNot() {
    maintenance.setReadOnly(true);
    for (LockModeType mode : List.of(LockModeType.OPTIMISTIC, LockModeType.PESSIMISTIC_WRITE)) {
      bank.jpa().runInTransaction(manager -> manager.find(Account.class, 1L, mode));
    }
    Teller teller = Api.JPA.begin(bank, null);
    teller.add(1, 1);
    assertThatThrownBy(teller::flush).hasCauseInstanceOf(ReadOnlyException.class);
  }

  @Test
  void nothingChangesOnceTheSwitchHasReturned() {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                catchRuntimeException(() -> Api.NATIVE.run(bank, teller -> teller.add(1, 1)));
              }
            });
    try {
      for (int round = 0; round < 100; round++) {
        long before = balance();
        while (balance() == before) {
          Thread.yield();
        }
        maintenance.setReadOnly(true);
        long frozen = balance();
        LongStream.range(0, 200).forEach(i -> assertThat(balance()).isEqualTo(frozen));
        maintenance.setReadOnly(false);
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }

  private String outcomes(String kind, int commits) {
    StringBuilder outcomes = new StringBuilder();
    for (int i = 0; i < commits; i++) {
      Entity entity = Entity.builder(bank.datastore().allocateKey(kind)).build();
      RuntimeException failure =
          catchRuntimeException(
              () -> bank.datastore().retrying().attempts(1).run(own -> own.put(entity)));
      outcomes.append(failure == null ? '.' : 'x');
    }
    return outcomes.toString();
  }

  @Test
  void aFaultStrikesOnlyWhereAndWhenItIsTold() {
    faults.inject(Fault.conflict().ofKind("Order").after(2).times(3));
    assertThat(outcomes("Other", 4)).isEqualTo("....");
    assertThat(outcomes("Order", 7)).isEqualTo("..xxx..");
    assertThat(faults.strikes()).isEqualTo(3);
    faults.inject(Fault.readOnly().lasting(Duration.ZERO));
    assertThat(outcomes("Order", 1)).isEqualTo(".");
    faults.inject(Fault.readOnly().lasting(Duration.ofHours(1)));
    assertThat(outcomes("Order", 2)).isEqualTo("xx");
    faults.close();
    assertThat(outcomes("Order", 2)).isEqualTo("..");
  }

  @Test
  void aSeedRepeatsTheChances() {
    faults.close();
    List<String> runs =
        LongStream.of(7, 7, 8)
            .mapToObj(
                seed -> {
                  try (FaultInjector seeded = FaultInjector.on(bank.datastore(), seed)) {
                    seeded.inject(Fault.commitTimeout().withProbability(0.5));
                    return outcomes("Order", 40);
                  }
                })
            .toList();
    assertThat(runs.get(0)).contains("x", ".").isEqualTo(runs.get(1)).isNotEqualTo(runs.get(2));
  }

  @Test
  void misuseOfTheInjectorIsRefused() {
    assertThatThrownBy(() -> FaultInjector.on(bank.datastore())).hasMessageContaining("already");
    assertThatThrownBy(() -> Fault.conflict().withProbability(10)).hasMessageContaining("0 to 1");
    faults.close();
    assertThatThrownBy(() -> faults.inject(Fault.conflict())).hasMessageContaining("closed");
  }
}

package dev.kindred.conformance.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;

import dev.kindred.conformance.Units;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.ReadOnlyException;
import dev.kindred.datastore.testing.Fault;
import dev.kindred.datastore.testing.FaultInjector;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Api.class)
class RetryingTest {
  @RegisterExtension final Units units = new Units();
  @Parameter Api api;
  private final Bank bank = Bank.open(units, Map.of());
  private final FaultInjector faults = FaultInjector.on(bank.datastore());
  private final AtomicInteger attempts = new AtomicInteger();

  @BeforeEach
  void openAnAccount() {
    api.run(bank, teller -> teller.open(1, 0));
  }

  private void deposit(Teller teller) {
    attempts.incrementAndGet();
    teller.add(1, 1);
  }

  private long balance() {
    faults.clear();
    return bank.datastore().transaction(transaction -> new Teller.Native(transaction).balance(1));
  }

  @Test
  void conflictsTimeoutsAndOutagesAreRepeated() {
    List.of(
            Fault.readTimeout(),
            Fault.readOutage(),
            Fault.conflict(),
            Fault.commitTimeout(),
            Fault.commitOutage())
        .forEach(fault -> faults.inject(fault.times(2)));
    api.run(bank, this::deposit);
    assertThat(attempts).hasValue(11);
    assertThat(balance()).isEqualTo(1);
  }

  @Test
  void aCommitWithNoReplyIsNeverRepeated() {
    for (Fault fault : List.of(Fault.lostCommit(), Fault.lostReply())) {
      faults.inject(fault.times(1));
      RuntimeException failure = catchRuntimeException(() -> api.run(bank, this::deposit));
      assertThat(DatastoreException.causing(failure)).isInstanceOf(OutcomeUnknownException.class);
    }
    assertThat(attempts).hasValue(2);
    assertThat(balance()).isEqualTo(1);
  }

  @Test
  void workThatHasCommittedByItselfIsNotRepeated() {
    for (boolean replied : List.of(true, false)) {
      faults.inject(Fault.lostReply().times(replied ? 0 : 1));
      assertThatThrownBy(
              () ->
                  api.run(
                      bank,
                      teller -> {
                        deposit(teller);
                        catchRuntimeException(teller::commit);
                        throw new ConflictException("later", null);
                      }))
          .hasMessage("later");
    }
    assertThat(balance()).isEqualTo(2);
  }

  @Test
  void theAttemptsAreBoundedAndTheirFailuresKept() {
    faults.inject(Fault.conflict());
    RuntimeException failure =
        catchRuntimeException(() -> api.run(bank, retrying -> retrying.attempts(4), this::deposit));
    assertThat(DatastoreException.causing(failure)).isInstanceOf(ConflictException.class);
    assertThat(failure.getSuppressed()).hasSize(3);
    assertThat(attempts).hasValue(4);
  }

  @Test
  void theTimeLimitEndsThem() {
    faults.inject(Fault.commitOutage());
    assertThatThrownBy(
            () ->
                api.run(
                    bank,
                    retrying -> retrying.attempts(Integer.MAX_VALUE).within(Duration.ofMillis(50)),
                    this::deposit))
        .hasMessageContaining("cannot be reached");
    assertThat(balance()).isZero();
  }

  @Test
  void anInterruptEndsThemAndStaysSet() {
    faults.inject(Fault.conflict());
    Thread.currentThread().interrupt();
    RuntimeException failure = catchRuntimeException(() -> api.run(bank, this::deposit));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(DatastoreException.causing(failure)).isInstanceOf(ConflictException.class);
    assertThat(attempts).hasValue(1);
  }

  @Test
  void maintenanceAndTheWorksOwnFailuresAreNotWaitedOut() {
    bank.datastore().maintenance().setReadOnly(true);
    assertThat(
            DatastoreException.causing(catchRuntimeException(() -> api.run(bank, this::deposit))))
        .isInstanceOf(ReadOnlyException.class);
    bank.datastore().maintenance().setReadOnly(false);
    assertThatThrownBy(
            () ->
                api.run(
                    bank,
                    teller -> {
                      deposit(teller);
                      throw new ArithmeticException();
                    }))
        .isInstanceOf(ArithmeticException.class);
    assertThat(attempts).hasValue(2);
    assertThat(balance()).isZero();
  }

  @Test
  void eachAttemptHasTheChosenIsolation() {
    api.run(
        bank,
        retrying -> retrying.isolation(Isolation.SERIALIZABLE),
        teller -> {
          teller.open(2, teller.balance(1));
          if (attempts.incrementAndGet() < 3) {
            api.run(bank, other -> other.add(1, 5));
          }
        });
    api.run(bank, teller -> assertThat(teller.balancesFrom(0)).containsExactly(10L, 10L));
  }

  @Test
  void senselessOptionsAreRefused() {
    assertThatThrownBy(() -> bank.datastore().retrying().attempts(0))
        .hasMessageContaining("at least 1");
    assertThatThrownBy(() -> bank.datastore().retrying().longestPause(Duration.ZERO))
        .hasMessageContaining("positive");
  }
}

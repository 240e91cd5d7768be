package dev.kindred.conformance.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.transactions.History.Outcome;
import dev.kindred.conformance.transactions.Invariants.Rule;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.testing.Fault;
import dev.kindred.datastore.testing.FaultInjector;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs random transactions in threads, with faults, and checks snapshots meanwhile. The system
 * properties {@code kindred.test.seed} and {@code kindred.test.steps} give other and longer runs.
 */
class RandomHistoriesTest {
  private static final long SEED = Long.getLong("kindred.test.seed", 1);
  private static final int STEPS = Integer.getInteger("kindred.test.steps", 500);
  private static final int THREADS = 8;

  @RegisterExtension final Units units = new Units();

  @ParameterizedTest
  @EnumSource(Isolation.class)
  void everyInvariantHolds(Isolation isolation) {
    Bank bank = Bank.open(units, Map.of());
    History history = new History(bank, isolation);
    Invariants invariants = run(bank, history, isolation);
    assertThat(invariants.breaches).isEmpty();
    assertThat(bank.datastore().maintenance().verify().problems()).isEmpty();
    if (!history.surprises.isEmpty()) {
      throw history.surprises.element();
    }
    assertThat(history.outcomes).containsValues(Outcome.values());
    assertThat(Collections.frequency(history.outcomes.values(), Outcome.APPLIED))
        .isGreaterThan(THREADS * STEPS / 2);
    assertThat(bank.datastore().indexes("Receipt")).hasSize(3);
  }

  @Test
  void theCheckerFailsWithoutConflictDetection() {
    Set<Rule> unbroken = EnumSet.complementOf(EnumSet.of(Rule.INDEXES, Rule.OUTCOMES));
    // Some of the races are rare, and no seed decides when threads meet.
    for (int round = 0; round < 30 && !unbroken.isEmpty(); round++) {
      Bank bank =
          Bank.open(units, Map.of("jakarta.persistence.jdbc.url", "kindred:careless:" + round));
      Isolation isolation = Isolation.SERIALIZABLE;
      unbroken.removeAll(run(bank, new History(bank, isolation), isolation).breaches.keySet());
    }
    assertThat(unbroken).isEmpty();
  }

  private static Invariants run(Bank bank, History history, Isolation isolation) {
    Invariants invariants = new Invariants(bank, isolation);
    try (FaultInjector faults = FaultInjector.on(bank.datastore(), SEED)) {
      Stream.of(
              Fault.conflict(),
              Fault.commitTimeout(),
              Fault.commitOutage(),
              Fault.readOnly(),
              Fault.lostCommit(),
              Fault.lostReply())
          .forEach(fault -> faults.inject(fault.withProbability(0.01)));
      faults.inject(Fault.readTimeout().withProbability(0.002));
      SplittableRandom seeds = new SplittableRandom(SEED);
      List<CompletableFuture<Void>> threads =
          Stream.generate(seeds::split)
              .limit(THREADS)
              .map(
                  random ->
                      CompletableFuture.runAsync(
                          () -> IntStream.range(0, STEPS).forEach(i -> history.step(random)),
                          task -> new Thread(task).start()))
              .toList();
      while (!threads.stream().allMatch(CompletableFuture::isDone)) {
        try {
          invariants.checkState();
        } catch (DatastoreTimeoutException injected) {
          // The next round reads again.
        }
      }
      threads.forEach(CompletableFuture::join);
    }
    bank.datastore().awaitIndexes(Duration.ofMinutes(1));
    invariants.checkState();
    invariants.checkOutcomes(history);
    return invariants;
  }
}

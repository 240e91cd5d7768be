package dev.kindred.spring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/**
 * Times the transactions of Boot's transaction manager, and counts the failures that Spring sees.
 */
final class KindredMetrics implements MeterBinder, TransactionExecutionListener {
  private final CompositeMeterRegistry meters = new CompositeMeterRegistry();
  private final Map<TransactionExecution, Timer.Sample> active = new ConcurrentHashMap<>();
  private final Timer[] committed = timers("committed");
  private final Timer[] rolledBack = timers("rolled_back");

  KindredMetrics() {
    Gauge.builder("kindred.transactions.active", active, Map::size)
        .description("Transactions that have begun and not ended")
        .register(meters);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    meters.add(registry);
  }

  @Override
  public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
    if (failure == null) {
      active.put(transaction, Timer.start(meters));
    }
  }

  @Override
  public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
    ended(transaction, failure == null ? committed : rolledBack);
  }

  @Override
  public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
    ended(transaction, rolledBack);
  }

  void failed(DataAccessException failure) {
    meters.counter("kindred.failures", "exception", failure.getClass().getSimpleName()).increment();
  }

  private void ended(TransactionExecution transaction, Timer[] timers) {
    Timer.Sample sample = active.remove(transaction);
    if (sample != null) {
      sample.stop(timers[transaction.isReadOnly() ? 1 : 0]);
    }
  }

  /** Returns an outcome's timers for writing and for read-only transactions. */
  private Timer[] timers(String outcome) {
    return Stream.of("false", "true")
        .map(
            readOnly ->
                Timer.builder("kindred.transactions")
                    .description("Transactions, from begin to end")
                    .tags("outcome", outcome, "read.only", readOnly)
                    .register(meters))
        .toArray(Timer[]::new);
  }
}

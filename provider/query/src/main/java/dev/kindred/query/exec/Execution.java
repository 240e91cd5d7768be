package dev.kindred.query.exec;

import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.QueryFailedException;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.query.tree.Environment;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Subquery;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one run of a plan, for one thread. */
final class Execution implements Environment {
  /** How many rows are handled between two looks at the clock. */
  private static final int STRIDE = 64;

  final ReadView view;
  final String namespace;
  final Window window;
  final StepCounts[] counts;
  final MemoryBudget memory;

  /** The rows that all steps have handled. */
  long work;

  /** Runs now and then while rows are handled. */
  @Nullable Runnable watcher;

  private final Plan plan;
  private final Request request;
  private final @Nullable Object[] arguments;
  private final long started;
  private @Nullable Duration timeout;
  private @Nullable Scope scope;
  private @Nullable KnownTotals totals;
  private boolean closed;
  private @Nullable Map<Object, @Nullable Object> kept;

  Execution(Plan plan, Request request, @Nullable Object[] arguments) {
    this.plan = plan;
    this.request = request;
    this.arguments = arguments;
    this.namespace = request.namespace();
    this.window = request.window();
    this.counts = StepCounts.zeros(plan.steps);
    this.memory = new MemoryBudget(request.settings());
    this.timeout = request.timeout();
    this.started = timeout == null ? 0 : System.nanoTime();
    this.view = request.session().view();
  }

  /** Counts a row, and ends the run if it is out of time or no longer wanted. */
  void tick() {
    if (work++ % STRIDE != 0) {
      return;
    } else if (timeout != null && System.nanoTime() - started > timeout.toNanos()) {
      throw new DatastoreTimeoutException(
          "The query ran past its timeout of " + timeout.toMillis() + " ms");
    } else if (request.cancelled().getAsBoolean()) {
      throw new QueryFailedException.Cancelled("The query was cancelled");
    } else if (work > STRIDE && Thread.currentThread().isInterrupted()) {
      // A short query still ends, so that an interrupted thread can clean up.
      throw new QueryFailedException.Cancelled("The query's thread was interrupted");
    } else if (watcher != null) {
      watcher.run();
    }
  }

  void stopClock() {
    timeout = null;
  }

  /** Returns what closes the scans and frees the memory of streams that are left early, or null. */
  @Nullable Scope scope() {
    return scope;
  }

  /** Runs work whose streams belong to a scope, or with null to the whole run. */
  <T extends @Nullable Object> T within(@Nullable Scope inner, Supplier<T> reading) {
    Scope outer = scope;
    scope = inner;
    try {
      return reading.get();
    } finally {
      scope = outer;
    }
  }

  /** Runs work that may leave streams unfinished, and releases those. */
  <T extends @Nullable Object> T scoped(Supplier<T> reading) {
    try (Scope inner = new Scope()) {
      return within(inner, reading);
    }
  }

  /** Returns a share of the budget, which ends with the present scope. */
  MemoryBudget.Share share(Object purpose) {
    return memory.share(purpose, scope);
  }

  /** Returns the value that is kept for a step or subquery, making it on first use. */
  <T extends @Nullable Object> T once(Object owner, Supplier<T> make) {
    if (kept == null) {
      kept = new IdentityHashMap<>();
    }
    if (!kept.containsKey(owner)) {
      kept.put(owner, scoped(make));
    }
    @SuppressWarnings("unchecked") // Each owner makes values of one type.
    T value = (T) kept.get(owner);
    return value;
  }

  @Override
  public @Nullable Object argument(int slot) {
    return arguments[slot];
  }

  @Override
  public @Nullable Object subquery(Subquery subquery, Row row) {
    return plan.stepOf(subquery).valueFor(this, row);
  }

  @Override
  public @Nullable Long total(CounterId counter) {
    return totals().get(counter);
  }

  KnownTotals totals() {
    if (totals == null) {
      totals = new KnownTotals(this::readTotals);
    }
    return totals;
  }

  /** The cursor of the last row may be asked for after the run. */
  private List<@Nullable Long> readTotals(List<CounterId> counters) {
    return closed
        ? request.session().counters().totals(counters, Duration.ZERO)
        : view.totals(counters);
  }

  void close() {
    closed = true;
    kept = null;
    memory.close();
    view.close();
  }
}

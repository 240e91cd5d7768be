package dev.kindred.datastore;

import dev.kindred.datastore.store.Transactor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs work in a transaction, and again in a new one after a conflict, a deadlock, a timeout or an
 * outage. It never repeats work whose commit may have been applied. The work should have no effects
 * outside its transaction. An instance is immutable, and safe for many threads.
 *
 * @param <M> what the work reads and writes through
 */
public final class Retrying<M> {
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final int MOST_KEPT_FAILURES = 32;

  private final Transactor<M> transactor;
  private final @Nullable Isolation isolation;
  private final int attempts;
  private final long longestPauseNanos;
  private final long limitNanos;

  /** Starts with 30 attempts, pauses of up to 200 ms, and a limit of one minute. */
  public Retrying(Transactor<M> transactor) {
    this(transactor, null, 30, TimeUnit.MILLISECONDS.toNanos(200), TimeUnit.MINUTES.toNanos(1));
  }

  private Retrying(
      Transactor<M> transactor,
      @Nullable Isolation isolation,
      int attempts,
      long longestPauseNanos,
      long limitNanos) {
    this.transactor = transactor;
    this.isolation = isolation;
    this.attempts = attempts;
    this.longestPauseNanos = longestPauseNanos;
    this.limitNanos = limitNanos;
  }

  /** Returns a copy whose transactions have this isolation. */
  public Retrying<M> isolation(Isolation level) {
    return new Retrying<>(transactor, level, attempts, longestPauseNanos, limitNanos);
  }

  /** Returns a copy that runs the work at most so often. */
  public Retrying<M> attempts(int most) {
    if (most < 1) {
      throw new IllegalArgumentException("The number of attempts must be at least 1, not " + most);
    }
    return new Retrying<>(transactor, isolation, most, longestPauseNanos, limitNanos);
  }

  /** Returns a copy whose pauses are random below a bound that doubles from 0.2 ms to this. */
  public Retrying<M> longestPause(Duration pause) {
    return new Retrying<>(transactor, isolation, attempts, nanos(pause), limitNanos);
  }

  /** Returns a copy that starts no attempt later than this after the first. */
  public Retrying<M> within(Duration limit) {
    return new Retrying<>(transactor, isolation, attempts, longestPauseNanos, nanos(limit));
  }

  /** Like {@link #call}, for work with no result. */
  public void run(Consumer<M> work) {
    call(
        manager -> {
          work.accept(manager);
          return true;
        });
  }

  /** Returns the work's result, or throws its last failure with earlier ones suppressed in it. */
  public <T extends @Nullable Object> T call(Function<M, T> work) {
    long start = System.nanoTime();
    AtomicBoolean applied = new AtomicBoolean();
    List<RuntimeException> earlier = new ArrayList<>();
    long bound = Math.min(FIRST_PAUSE_NANOS, longestPauseNanos);
    for (int attempt = 1; ; attempt++) {
      try {
        return transactor.once(isolation, work, () -> applied.set(true));
      } catch (RuntimeException e) {
        if (applied.get() || !isWorthRepeating(e) || attempt == attempts || !pause(bound, start)) {
          earlier.stream().filter(failure -> failure != e).forEach(e::addSuppressed);
          throw e;
        }
        if (earlier.size() < MOST_KEPT_FAILURES) {
          earlier.add(e);
        }
        bound += Math.min(bound, longestPauseNanos - bound);
      }
    }
  }

  /** Waits, and tells whether there is time left for another attempt. */
  private boolean pause(long bound, long start) {
    long pause = ThreadLocalRandom.current().nextLong(bound);
    if (pause >= limitNanos - (System.nanoTime() - start)) {
      return false;
    }
    LockSupport.parkNanos(pause);
    return !Thread.currentThread().isInterrupted();
  }

  /**
   * Maintenance outlasts our pauses. A lock that outlasted one wait may be held by this very
   * thread.
   */
  private static boolean isWorthRepeating(RuntimeException failure) {
    DatastoreException cause = DatastoreException.causing(failure);
    return cause != null
        && cause.isRetrySafe()
        && !(cause instanceof ReadOnlyException)
        && !(cause instanceof LockException lock && lock.isTimeout());
  }

  private static long nanos(Duration time) {
    if (time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException("The duration must be positive, not " + time);
    }
    return TimeUnit.NANOSECONDS.convert(time);
  }
}

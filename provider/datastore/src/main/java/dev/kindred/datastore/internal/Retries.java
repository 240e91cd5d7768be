package dev.kindred.datastore.internal;

import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.LockException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats work that failed in a way that is safe to retry, after random and growing pauses. */
final class Retries {
  private static final int MAX_ATTEMPTS = 30;
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final long LONGEST_PAUSE_NANOS = 200_000_000;

  private Retries() {}

  /**
   * Returns the work's result, or throws its last failure with the earlier ones suppressed in it.
   */
  static <T extends @Nullable Object> T run(Supplier<T> work) {
    List<DatastoreException> earlier = new ArrayList<>();
    for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
      try {
        return work.get();
      } catch (DatastoreException e) {
        // A lock that outlasted one wait may be held by this very thread.
        if (!e.isRetrySafe()
            || e instanceof LockException lock && lock.isTimeout()
            || earlier.size() + 1 == MAX_ATTEMPTS
            || Thread.currentThread().isInterrupted()) {
          earlier.stream().filter(failure -> failure != e).forEach(e::addSuppressed);
          throw e;
        }
        earlier.add(e);
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
      }
    }
  }
}

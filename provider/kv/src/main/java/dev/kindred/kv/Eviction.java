package dev.kindred.kv;

import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Keeps a cache within its size, by going round its entries and evicting those that were not used
 * since the last round. A read only sets a flag, and there is no list for the garbage collector to
 * follow.
 */
final class Eviction<E extends Eviction.Entry> {
  /** Room is made for many entries at once. */
  private static final long MOST_SLACK = 64 << 10;

  private static final int ADMITTED_WHEN_FULL = 16;

  private final long maxBytes;
  private final Iterable<E> entries;
  private final Consumer<E> evict;
  private final AtomicLong bytes = new AtomicLong();
  private Iterator<E> round = Collections.emptyIterator();

  /** An entry of a cache. */
  abstract static class Entry {
    /** It needs no lock, since a race only changes what is kept. */
    private boolean used;

    final void markUsed() {
      // Written only if it differs, so that readers do not fight for the cache line.
      if (!used) {
        used = true;
      }
    }
  }

  /**
   * Starts with an empty cache.
   *
   * @param entries a view whose iterators survive changes
   * @param evict removes an entry, and reports that to {@link #add}
   */
  Eviction(long maxBytes, Iterable<E> entries, Consumer<E> evict) {
    this.maxBytes = maxBytes;
    this.entries = entries;
    this.evict = evict;
  }

  /** Counts bytes that the cache has gained, or lost if they are negative. */
  void add(long gained) {
    bytes.addAndGet(gained);
  }

  /** Tells whether an entry is small enough to be kept. */
  boolean fits(long weight) {
    return weight <= maxBytes / 4;
  }

  boolean isNearlyFull() {
    return bytes.get() >= maxBytes - maxBytes / 16;
  }

  /**
   * Tells whether to take in something that was just read. A full cache takes only some, since what
   * is read often will soon have its turn, and the rest would only be evicted again.
   */
  boolean admits() {
    return maxBytes > 0
        && (!isNearlyFull() || ThreadLocalRandom.current().nextInt(ADMITTED_WHEN_FULL) == 0);
  }

  /** Evicts entries if the cache is too large. */
  void trim() {
    if (bytes.get() > maxBytes) {
      evictDownTo(maxBytes - Math.min(maxBytes / 32, MOST_SLACK));
    }
  }

  private synchronized void evictDownTo(long target) {
    // Readers could go on marking entries, so a third round spares none.
    for (int rounds = 0; bytes.get() > target && rounds <= 3; ) {
      if (!round.hasNext()) {
        round = entries.iterator();
        rounds++;
        continue;
      }
      E entry = round.next();
      if (((Entry) entry).used && rounds < 3) {
        ((Entry) entry).used = false;
      } else {
        evict.accept(entry);
      }
    }
  }
}

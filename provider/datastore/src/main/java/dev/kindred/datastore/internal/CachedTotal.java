package dev.kindred.datastore.internal;

import dev.kindred.datastore.Entity;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The shard values of a counter, from one read and from the commits of this process since just
 * before it. Those arrive in any order, so it keeps the latest state of each shard and adds no
 * deltas: a commit that the read has already seen cannot count twice. Safe for many threads.
 */
final class CachedTotal {
  private final long started = System.nanoTime();
  private final long epoch;
  private long[] values = {};
  private long[] writes = {};
  private @Nullable Long incarnation;
  private long total;
  private boolean loaded;
  private boolean spoiled;

  /** Starts to take in commits. A conversion makes new shards, so it serves one catalog epoch. */
  CachedTotal(long epoch) {
    this.epoch = epoch;
  }

  /** Returns the total, or null if it is unknown or too old. */
  synchronized @Nullable Long total(Duration maxAge, long currentEpoch) {
    return loaded
            && holdsIn(currentEpoch)
            && Duration.ofNanos(System.nanoTime() - started).compareTo(maxAge) < 0
        ? total
        : null;
  }

  /** Tells whether it waits for its read, which any reader may then make. */
  synchronized boolean awaitsLoad(long currentEpoch) {
    return !loaded && holdsIn(currentEpoch);
  }

  private boolean holdsIn(long currentEpoch) {
    return !spoiled && epoch == currentEpoch;
  }

  /** Takes in a read that began after this was made. */
  synchronized void load(StoredCounter stored) {
    Entity header = stored.header();
    if (header == null) {
      spoiled = true;
      return;
    }
    long ofRead = CounterHeader.of(header).incarnation();
    for (int number = stored.shards().size() - 1; number >= 0; number--) {
      take(ofRead, number, stored.shards().get(number));
    }
    loaded = true;
  }

  /** Takes in a committed state of a shard. */
  synchronized void take(long ofShard, int number, @Nullable Entity shard) {
    spoiled |= incarnation != null && incarnation != ofShard;
    incarnation = ofShard;
    if (number >= values.length) {
      values = Arrays.copyOf(values, number + 1);
      writes = Arrays.copyOf(writes, number + 1);
    }
    if (StoredCounter.writes(shard) > writes[number]) {
      writes[number] = StoredCounter.writes(shard);
      total += StoredCounter.value(shard) - values[number];
      values[number] = StoredCounter.value(shard);
    }
  }
}

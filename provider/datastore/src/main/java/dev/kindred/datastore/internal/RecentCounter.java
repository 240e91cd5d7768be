package dev.kindred.datastore.internal;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Counters;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What this process has learned of a counter: its keys, how contended it is, and perhaps its total.
 * None of it decides what is stored. Safe for many threads.
 */
final class RecentCounter {
  /** An exact read costs a key per shard, so contention alone stops short of the most shards. */
  private static final int MOST_UNASKED_SHARDS = Counters.MAX_SHARDS / 4;

  /**
   * The shards double once a quarter of a sample's attempts have lost the race for their shard. A
   * sample is several turns of all shards, since one pause of the process makes a burst of losers.
   */
  private static final int TURNS_PER_SAMPLE = 32;

  final CounterKeys keys;

  /** Taking the shards in turn keeps the adds of one process apart. */
  private final AtomicInteger turn = new AtomicInteger(ThreadLocalRandom.current().nextInt());

  private volatile int wantedShards;
  private volatile @Nullable CachedTotal cached;
  private int sampledShards;
  private int attempts;
  private int collisions;

  RecentCounter(CounterKeys keys) {
    this.keys = keys;
  }

  /** Returns the shard for the next add, among so many. */
  int nextShard(int shards) {
    return Math.floorMod(turn.getAndIncrement(), shards);
  }

  /** Returns how many shards the contention calls for, or 0. */
  int wantedShards() {
    return wantedShards;
  }

  /** Counts an attempt to add to one of so many shards. */
  synchronized void attempted(int shards, boolean collided) {
    int sample = TURNS_PER_SAMPLE * shards;
    if (shards < sampledShards) {
      return;
    } else if (shards > sampledShards || attempts == sample) {
      sampledShards = shards;
      attempts = 0;
      collisions = 0;
    }
    attempts++;
    if (collided && ++collisions == sample / 4) {
      wantedShards = Math.min(2 * shards, MOST_UNASKED_SHARDS);
    }
  }

  /** Hears of a shard that this process has committed. */
  void committed(long incarnation, int number, @Nullable Entity shard) {
    CachedTotal total = cached;
    if (total != null) {
      total.take(incarnation, number, shard);
    }
  }

  @Nullable Long cachedTotal(Duration maxAge, long epoch) {
    CachedTotal total = cached;
    return total == null ? null : total.total(maxAge, epoch);
  }

  /** Returns the cache entry for a read that is about to begin. */
  synchronized CachedTotal beginLoad(long epoch) {
    CachedTotal total = cached;
    if (total == null || !total.awaitsLoad(epoch)) {
      total = new CachedTotal(epoch);
      cached = total;
    }
    return total;
  }
}

package dev.kindred.datastore.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.kindred.datastore.spi.EntityReader;
import dev.kindred.datastore.store.CounterId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counters that this process has lately added to, or read a cached total of. */
final class RecentCounters {
  private static final int MOST_COUNTERS = 4096;

  /** Made on first use, since its classes would slow the start of a store without counters. */
  private volatile @Nullable Cache<CounterId, RecentCounter> entries;

  private Cache<CounterId, RecentCounter> entries() {
    Cache<CounterId, RecentCounter> made = entries;
    return made != null ? made : makeEntries();
  }

  private synchronized Cache<CounterId, RecentCounter> makeEntries() {
    if (entries == null) {
      entries = Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST_COUNTERS).build();
    }
    return entries;
  }

  @Nullable RecentCounter find(CounterId id) {
    return entries().policy().getIfPresentQuietly(id);
  }

  /** Returns a counter's entry, making it if need be. */
  RecentCounter keep(CounterId id, CounterKeys keys) {
    return entries().get(id, absent -> new RecentCounter(keys));
  }

  void forget(CounterId id) {
    entries().invalidate(id);
  }

  /** Reads whole counters. A query over many owners must not push out the hot ones. */
  List<StoredCounter> read(EntityReader reader, List<CounterId> ids) {
    List<CounterKeys> keys = new ArrayList<>(ids.size());
    for (CounterId id : ids) {
      RecentCounter recent = find(id);
      keys.add(recent == null ? new CounterKeys(id) : recent.keys);
    }
    return StoredCounter.readAll(reader, keys);
  }

  /** Returns one total or null per id, and reads in one batch those that are missing or too old. */
  List<@Nullable Long> cachedTotals(
      EntityReader latest, List<CounterId> ids, Duration maxAge, long epoch) {
    List<@Nullable Long> totals = new ArrayList<>(ids.size());
    List<CounterKeys> missing = new ArrayList<>();
    List<CachedTotal> loading = new ArrayList<>();
    for (CounterId id : ids) {
      RecentCounter recent = entries().get(id, absent -> new RecentCounter(new CounterKeys(id)));
      Long total = recent.cachedTotal(maxAge, epoch);
      totals.add(total);
      if (total == null) {
        missing.add(recent.keys);
        loading.add(recent.beginLoad(epoch));
      }
    }
    List<StoredCounter> stored = StoredCounter.readAll(latest, missing);
    for (int i = 0, next = 0; next < stored.size(); i++) {
      if (totals.get(i) == null) {
        loading.get(next).load(stored.get(next));
        totals.set(i, stored.get(next++).total());
      }
    }
    return totals;
  }
}

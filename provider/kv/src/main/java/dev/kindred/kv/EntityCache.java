package dev.kindred.kv;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.Mutation;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Decoded entities, and known absences, as of the latest commit.
 *
 * <p>Commits are numbered. Before a commit touches storage, it stamps its number on the stripes of
 * its keys. So whatever was read for a key, from here or from storage, is right for version {@code
 * v} if the key's stripe is still at most {@code v} after the read. That keeps the cache exact for
 * snapshots too, and readers never wait for a commit.
 */
final class EntityCache {
  /** Stands for a key that has no entity. */
  private static final Object ABSENT = new Object();

  private static final int STRIPE_BITS = 13;

  /** Eviction learns from one read in 16, since recording a read costs more than making it. */
  private static final int READ_SAMPLE_MASK = 15;

  private final Cache<Key, Object> entries;
  private final Policy<Key, Object> quietly;
  private final AtomicLongArray lastWrites = new AtomicLongArray(1 << STRIPE_BITS);
  private volatile long started;
  private volatile long version;

  EntityCache(long maxBytes) {
    entries =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxBytes)
            .weigher(EntityCache::weighEntry)
            .build();
    quietly = entries.policy();
  }

  /** Returns the number of the last finished commit. */
  long version() {
    return version;
  }

  boolean noCommitSince(long version) {
    return started == version;
  }

  boolean unchangedSince(Key key, long version) {
    return lastWrites.get(stripe(key)) <= version;
  }

  /** Returns the key's entity at a version, another object if it had none, or null if unknown. */
  @Nullable Object lookup(Key key, long version) {
    boolean sampled = (ThreadLocalRandom.current().nextInt() & READ_SAMPLE_MASK) == 0;
    Object entry = sampled ? entries.getIfPresent(key) : quietly.getIfPresentQuietly(key);
    return entry != null && unchangedSince(key, version) ? entry : null;
  }

  /** Remembers what a read that began at a version found, unless a commit has overtaken it. */
  void offer(Key key, @Nullable Entity entity, long version) {
    entries
        .asMap()
        .computeIfAbsent(key, absent -> unchangedSince(key, version) ? entry(entity) : null);
  }

  /** Runs the write that stores some mutations, as the next commit. Callers take turns. */
  void commit(List<Mutation> mutations, Runnable write) {
    long next = version + 1;
    started = next;
    for (Mutation mutation : mutations) {
      lastWrites.set(stripe(mutation.key()), next);
    }
    boolean applied = false;
    try {
      write.run();
      for (Mutation mutation : mutations) {
        entries.put(mutation.key(), entry(mutation.after()));
      }
      applied = true;
    } finally {
      if (!applied) {
        mutations.forEach(mutation -> entries.invalidate(mutation.key()));
      }
      version = next;
    }
  }

  void clear() {
    entries.invalidateAll();
  }

  private static Object entry(@Nullable Entity entity) {
    return entity == null ? ABSENT : entity;
  }

  private static int stripe(Key key) {
    return key.hashCode() * 0x9E3779B1 >>> Integer.SIZE - STRIPE_BITS;
  }

  /** Estimates the heap that an entry keeps alive. */
  private static int weighEntry(Key key, Object entry) {
    long bytes = 96 + weigh(key);
    if (entry instanceof Entity entity) {
      bytes += 48;
      for (int i = 0; i < entity.names().size(); i++) {
        bytes += weigh(entity.valueAt(i));
      }
    }
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }

  private static long weigh(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return 4;
    } else if (value instanceof String text) {
      return 48 + 2L * text.length();
    } else if (value instanceof Long || value instanceof Double) {
      return 24;
    } else if (value instanceof Key key) {
      return 44 + weigh(key.parent()) + (key.hasName() ? weigh(key.name()) : 0);
    } else if (value instanceof Blob blob) {
      return 40 + blob.length();
    } else if (value instanceof BigDecimal decimal) {
      return 64 + decimal.precision() / 2;
    } else if (value instanceof List<?> list) {
      long bytes = 64;
      for (Object element : list) {
        bytes += weigh(element);
      }
      return bytes;
    }
    return 64;
  }
}

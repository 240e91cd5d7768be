package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.Mutation;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongConsumer;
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
  private static final int STRIPE_BITS = 13;

  private final Map<Key, CachedEntity> entries = new ConcurrentHashMap<>();
  private final Eviction<CachedEntity> eviction;
  private final AtomicLongArray lastWrites = new AtomicLongArray(1 << STRIPE_BITS);
  private volatile long started;
  private volatile long version;

  EntityCache(long maxBytes) {
    eviction = new Eviction<>(maxBytes, entries.values(), this::evict);
  }

  /** Returns the number of the last finished commit. */
  long version() {
    return version;
  }

  boolean noCommitSince(long version) {
    return started == version;
  }

  boolean unchangedSince(Key key, long version) {
    return noCommitSince(version) || lastWrites.get(stripe(key)) <= version;
  }

  /** Returns the key's entity at a version, another object if it had none, or null if unknown. */
  @Nullable Object lookup(Key key, long version) {
    return read(find(key), version);
  }

  @Nullable CachedEntity find(Key key) {
    return entries.get(key);
  }

  /** Like {@link #lookup}, for an entry that was found at any time. */
  @Nullable Object read(@Nullable CachedEntity entry, long version) {
    Object content = entry == null ? null : entry.content();
    if (entry == null || content == null || !unchangedSince(entry.key, version)) {
      return null;
    }
    entry.markUsed();
    return content;
  }

  boolean hasRoom() {
    return !eviction.isNearlyFull();
  }

  /** Remembers what a read that began at a version found, unless a commit has overtaken it. */
  void offer(Key key, @Nullable Entity entity, long version) {
    CachedEntity entry = eviction.admits() ? new CachedEntity(key, entity) : null;
    if (entry != null
        && eviction.fits(entry.weight)
        && entry
            == entries.computeIfAbsent(
                key, absent -> unchangedSince(key, version) ? entry : null)) {
      eviction.add(entry.weight);
      eviction.trim();
    }
  }

  /** Runs the write that stores some mutations, as the next commit. Callers take turns. */
  void commit(List<Mutation> mutations, LongConsumer write) {
    long next = version + 1;
    started = next;
    for (Mutation mutation : mutations) {
      lastWrites.setRelease(stripe(mutation.key()), next);
    }
    VarHandle.fullFence();
    boolean applied = false;
    try {
      write.accept(next);
      for (Mutation mutation : mutations) {
        store(mutation);
      }
      applied = true;
    } finally {
      if (!applied) {
        mutations.forEach(mutation -> retire(entries.remove(mutation.key())));
      }
      version = next;
    }
    eviction.trim();
  }

  private void store(Mutation mutation) {
    Key key = mutation.key();
    CachedEntity old = mutation.before() == null ? null : find(key);
    if (old != null && old.replace(mutation.after())) {
      return;
    }
    CachedEntity entry =
        isLikelyToBeRead(mutation) ? new CachedEntity(key, mutation.after()) : null;
    if (entry != null && eviction.fits(entry.weight)) {
      eviction.add(entry.weight);
      retire(entries.put(key, entry));
    } else {
      retire(entries.remove(key));
    }
  }

  /** Keeping a new entity costs the garbage collector about as much as reading it back would. */
  private static boolean isLikelyToBeRead(Mutation mutation) {
    return mutation.after() != null && mutation.before() != null;
  }

  /** An entry that commits can no longer find must already be useless to the links to it. */
  private void evict(CachedEntity entry) {
    retire(entry);
    entries.remove(entry.key, entry);
  }

  private void retire(@Nullable CachedEntity entry) {
    if (entry != null && entry.retire()) {
      eviction.add(-entry.weight);
    }
  }

  void clear() {
    entries.values().forEach(this::evict);
  }

  private static int stripe(Key key) {
    return key.hashCode() * 0x9E3779B1 >>> Integer.SIZE - STRIPE_BITS;
  }
}

package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.IndexAdmin;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteSnapshot;
import dev.kindred.kv.spi.ByteStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Entities and their indexes on a byte store that no other process writes. That lets it check
 * preconditions under a lock and from its cache, and hand the store only the changes.
 */
public final class KvEngine implements Engine {
  /** The pages of keys get one part in so many of the cache, and the entities the rest. */
  private static final int PAGES_SHARE = 5;

  private final ByteStore store;
  private final PageCache pages;
  private final EntityCache cache;
  private final EntityCodec codec;
  private final EntityLoader loader;
  private final IdCeilings ceilings;
  private final IndexCatalog catalog;
  private final IndexBuilder builder;

  /** Orders commits and changes of the indexes. It is never held across a sync. */
  private final ReentrantLock commitLock = new ReentrantLock();

  private volatile boolean closed;

  private KvEngine(ByteStore store, long cacheBytes) {
    Export.requireNoUnfinishedRestore(store);
    StorageFormat.establish(store);
    this.store = store;
    this.cache = new EntityCache(cacheBytes - cacheBytes / PAGES_SHARE);
    this.pages = new PageCache(cacheBytes / PAGES_SHARE);
    this.codec = new EntityCodec(new PropertyCatalog(store));
    this.loader = new EntityLoader(cache, codec);
    this.ceilings = new IdCeilings(store);
    this.catalog = new IndexCatalog(store, commitLock);
    this.builder = new IndexBuilder(this, cache, catalog, commitLock);
  }

  /** Takes over a byte store, and resumes the index builds that it had under way. */
  public static Engine open(ByteStore store, long cacheBytes) {
    try {
      KvEngine engine = new KvEngine(store, cacheBytes);
      engine.builder.resume();
      return engine;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** Takes over a byte store that holds no data, and fills it from an export. */
  public static Engine restore(ByteStore store, long cacheBytes, InputStream export)
      throws IOException {
    try {
      Export.restore(export, store);
    } catch (IOException | RuntimeException | Error e) {
      store.close();
      throw e;
    }
    return open(store, cacheBytes);
  }

  @Override
  public @Nullable Entity get(Key key) {
    long version = version();
    Entity entity = loader.get(key, store, version);
    if (cache.unchangedSince(key, version)) {
      return entity;
    }
    try (Snapshot snapshot = snapshot()) {
      return snapshot.get(key);
    }
  }

  @Override
  public List<@Nullable Entity> get(List<Key> keys) {
    long version = version();
    List<@Nullable Entity> entities = loader.getFirst(keys, Long.MAX_VALUE, store, version);
    for (Key key : keys) {
      if (!cache.unchangedSince(key, version)) {
        try (Snapshot snapshot = snapshot()) {
          return snapshot.get(keys);
        }
      }
    }
    return entities;
  }

  private long version() {
    if (closed) {
      throw new IllegalStateException("The store is closed");
    }
    return cache.version();
  }

  @Override
  public KvSnapshot snapshot() {
    while (true) {
      long version = version();
      IndexSet indexes = catalog.current();
      ByteSnapshot bytes = store.snapshot();
      if (indexes == catalog.current()) {
        return new KvSnapshot(bytes, version, indexes, loader, pages);
      }
      bytes.close();
    }
  }

  @Override
  public boolean commit(List<Precondition> preconditions, List<Mutation> mutations) {
    List<Mutation> writes = new ArrayList<>(mutations.size());
    for (Mutation mutation : mutations) {
      if (mutation.writes()) {
        writes.add(mutation);
      }
    }
    while (true) {
      IndexSet indexes = catalog.current();
      if (!endsExplodingIndex(writes, indexes)) {
        Batch batch = MutationRows.batch(writes, indexes, codec);
        commitLock.lock();
        try {
          // Rows derived under an older set of indexes would miss one that is being built.
          if (indexes == catalog.current()) {
            return holds(preconditions, mutations) && apply(writes, batch);
          }
        } finally {
          commitLock.unlock();
        }
      }
    }
  }

  /** An automatic index must never make a write fail, so it gives way. */
  private boolean endsExplodingIndex(List<Mutation> writes, IndexSet indexes) {
    for (Mutation write : writes) {
      Entity after = write.after();
      for (StoredIndex stored : indexes.maintained(write.key().kind())) {
        if (after != null && IndexRows.explodes(stored.index(), after)) {
          if (stored.declared()) {
            throw IndexRows.explosion(stored.index(), after.key());
          }
          catalog.abandon(stored);
          return true;
        }
      }
    }
    return false;
  }

  private boolean holds(List<Precondition> preconditions, List<Mutation> mutations) {
    long version = version();
    for (Mutation mutation : mutations) {
      boolean knownFree = mutation.before() == null && ceilings.provesAbsent(mutation.key());
      if (!knownFree
          && !Objects.equals(mutation.before(), loader.peek(mutation.key(), store, version))) {
        return false;
      }
    }
    List<Precondition> scans = new ArrayList<>();
    for (Precondition precondition : preconditions) {
      if (!(precondition instanceof Precondition.Exists exists)) {
        scans.add(precondition);
      } else if (loader.get(exists.key(), store, version) == null) {
        return false;
      }
    }
    return scans.isEmpty() || holdInSnapshot(scans);
  }

  private boolean holdInSnapshot(List<Precondition> preconditions) {
    try (Snapshot latest = snapshot()) {
      for (Precondition precondition : preconditions) {
        if (precondition.violationIn(latest) != null) {
          return false;
        }
      }
      return true;
    }
  }

  private boolean apply(List<Mutation> writes, Batch batch) {
    for (Mutation write : writes) {
      if (write.before() == null) {
        ceilings.raise(write.key());
      }
    }
    if (!writes.isEmpty()) {
      cache.commit(writes, number -> write(number, batch));
    }
    return true;
  }

  private void write(long number, Batch batch) {
    try {
      pages.commit(number, batch);
      store.write(batch);
    } catch (RuntimeException | Error e) {
      pages.clear(number);
      throw e;
    }
  }

  @Override
  public void sync() {
    store.sync();
  }

  @Override
  public IndexAdmin indexes() {
    return builder;
  }

  @Override
  public void close() {
    commitLock.lock();
    try {
      closed = true;
      builder.stop();
    } finally {
      commitLock.unlock();
    }
    store.close();
    pages.clear(Long.MAX_VALUE);
    cache.clear();
  }
}

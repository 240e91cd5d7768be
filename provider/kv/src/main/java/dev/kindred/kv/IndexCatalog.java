package dev.kindred.kv;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteStore;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Stores the definitions and states of indexes. Changes happen under the commit lock. */
final class IndexCatalog {
  private final ByteStore store;
  private final Lock commitLock;
  private final Condition changed;
  private volatile IndexSet current;
  private long lastId;

  IndexCatalog(ByteStore store, Lock commitLock) {
    this.store = store;
    this.commitLock = commitLock;
    this.changed = commitLock.newCondition();
    Map<Index, StoredIndex> stored = new LinkedHashMap<>();
    Tables.forEachNumbered(
        store,
        Tables.INDEX_DEFINITIONS,
        (id, record) -> {
          StoredIndex index = StoredIndex.decode(id, record);
          stored.put(index.index(), index);
          lastId = id;
        });
    this.current = new IndexSet(0, stored);
  }

  IndexSet current() {
    return current;
  }

  /** Signalled, under the commit lock, at each change of {@link #current}. */
  Condition changed() {
    return changed;
  }

  /**
   * Records an index, or that it is now declared. Returns it if the caller must see to its build.
   */
  @Nullable StoredIndex define(Index index, boolean declared) {
    commitLock.lock();
    try {
      StoredIndex old = current.find(index);
      if (old != null && (old.declared() || !declared)) {
        return null;
      }
      if (old != null && old.state() != StoredIndex.State.ABANDONED) {
        save(new StoredIndex(old.id(), index, true, old.state(), old.builtThrough()), new Batch());
        return null;
      }
      StoredIndex added =
          new StoredIndex(++lastId, index, declared, StoredIndex.State.BUILDING, null);
      Batch batch = new Batch().expect(added.recordKey(), null);
      save(added, old == null ? batch : batch.delete(old.recordKey()));
      return added;
    } finally {
      commitLock.unlock();
    }
  }

  /**
   * Writes rows of a build with its progress. Commits need not hear of progress, so only the end is
   * published.
   */
  void advance(StoredIndex index, Batch rows) {
    if (index.state() == StoredIndex.State.READY) {
      save(index, rows);
    } else {
      Tables.writeCatalog(store, rows.put(index.recordKey(), index.encode()));
    }
  }

  /** Removes an automatic index's rows, and remembers not to build it again. */
  void abandon(StoredIndex index) {
    remove(index, index.at(StoredIndex.State.ABANDONED, null));
  }

  void drop(StoredIndex index) {
    remove(index, null);
  }

  private void remove(StoredIndex index, @Nullable StoredIndex marker) {
    commitLock.lock();
    IndexSet before = current;
    try {
      if (index.equals(before.find(index.index()))) {
        // Published first, so that no snapshot trusts the index without having its rows.
        publish(before.with(index.index(), marker));
        byte[] rows = Tables.index(index.id());
        Batch batch = new Batch().deleteRange(rows, Bytes.afterAll(rows));
        store.write(
            marker == null
                ? batch.delete(index.recordKey())
                : batch.put(index.recordKey(), marker.encode()));
      }
    } catch (RuntimeException e) {
      publish(current.with(index.index(), index));
      throw e;
    } finally {
      commitLock.unlock();
    }
  }

  private void save(StoredIndex index, Batch batch) {
    Tables.writeCatalog(store, batch.put(index.recordKey(), index.encode()));
    publish(current.with(index.index(), index));
  }

  private void publish(IndexSet indexes) {
    current = indexes;
    changed.signalAll();
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.query.QueryEngine;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One user's hold on a shared store, with that user's settings. */
public final class StoreHandle implements Store {
  final Set<LockTable.Holder> lockHolders = ConcurrentHashMap.newKeySet();
  private final SharedStore shared;
  private final Settings settings;
  private final Runnable release;
  private final HandleCatalog catalog;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile QueryEngine.@Nullable Runner queries;

  StoreHandle(SharedStore shared, Settings settings, Runnable release) {
    this.shared = shared;
    this.settings = settings;
    this.release = release;
    this.catalog = new HandleCatalog(this::shared, settings.indexes());
  }

  SharedStore shared() {
    if (closed.get()) {
      throw new IllegalStateException("The store is closed");
    }
    return shared;
  }

  /** Loads the query engine on first use. Two threads may each load one, which does no harm. */
  QueryEngine.Runner queries() {
    QueryEngine.Runner runner = queries;
    if (runner == null) {
      runner = QueryEngine.load().runner(catalog, settings);
      queries = runner;
    }
    return runner;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public Session begin(Isolation isolation) {
    return new BufferedSession(this, isolation, isolation != Isolation.READ_COMMITTED);
  }

  /**
   * Begins a session in which a put or delete after a read of its key is checked against that read.
   */
  Session beginTracked(Isolation isolation) {
    return new BufferedSession(this, isolation, true);
  }

  @Override
  public long nextId(String kind, long maxValue) {
    return shared().ids.next(kind, maxValue, isSynced());
  }

  @Override
  public void skipIds(String kind, long last) {
    shared().ids.skipPast(kind, last);
  }

  /** Prepares for an entity that may be new, by using up its id. */
  void admit(Key key) {
    SystemKinds.refuse(key.kind());
    if (!key.hasName()) {
      shared().ids.skipPast(key.kind(), key.id());
    }
  }

  void indexUpFront(Collection<Write> writes) {
    catalog.indexUpFront(writes);
  }

  void syncIfAsked() {
    if (isSynced()) {
      shared.engine.sync();
    }
  }

  private boolean isSynced() {
    return settings.durability() == Settings.Durability.SYNC;
  }

  @Override
  public Datastore datastore() {
    return new NativeDatastore(this, settings.namespace(), false);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      lockHolders.forEach(shared.locks::release);
      release.run();
    }
  }
}

package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.spi.IndexAdmin;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.kv.spi.Batch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Builds indexes while commits go on. From the moment an index is defined, commits keep its rows
 * up; the build adds those of the entities that were there before, a page at a time.
 */
final class IndexBuilder implements IndexAdmin {
  private static final System.Logger LOG = System.getLogger(IndexBuilder.class.getName());

  /** So many pages are built before {@link #add} returns, which finishes small kinds. */
  private static final int FOREGROUND_PAGES = 5;

  /** How long a build waits when the store cannot be written. */
  private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

  private final KvEngine engine;
  private final EntityCache cache;
  private final IndexCatalog catalog;
  private final Lock commitLock;
  private final ExecutorService background =
      new ThreadPoolExecutor(
          0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), IndexBuilder::newThread);

  /** Why builds stopped; kept until reported if the index is gone. Guarded by the commit lock. */
  private final Map<Index, RuntimeException> failures = new HashMap<>();

  /** Automatic indexes that could not be recorded yet. */
  private final Set<Index> undefined = ConcurrentHashMap.newKeySet();

  IndexBuilder(KvEngine engine, EntityCache cache, IndexCatalog catalog, Lock commitLock) {
    this.engine = engine;
    this.cache = cache;
    this.catalog = catalog;
    this.commitLock = commitLock;
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(task, "kindred-index-builder");
    thread.setDaemon(true);
    return thread;
  }

  void resume() {
    for (StoredIndex index : catalog.current().all()) {
      if (index.state() == StoredIndex.State.BUILDING) {
        finishInBackground(index);
      }
    }
  }

  /** Called under the commit lock. A build under way ends at its next page. */
  void stop() {
    background.shutdown();
    catalog.changed().signalAll();
  }

  @Override
  public boolean add(Index index, boolean declared) {
    StoredIndex known = catalog.current().find(index);
    if (known == null || declared && !known.declared()) {
      StoredIndex added;
      try {
        added = catalog.define(index, declared);
      } catch (UnavailableException e) {
        if (declared) {
          throw e;
        }
        // The query that wants the index must not fail because the store cannot be written.
        defineInBackground(index);
        return true;
      }
      if (added != null) {
        start(added);
      }
      known = catalog.current().find(index);
    }
    return known != null && known.state() != StoredIndex.State.ABANDONED;
  }

  private void start(StoredIndex index) {
    StoredIndex progress = index;
    try {
      for (int page = 0; page < FOREGROUND_PAGES && progress != null; page++) {
        progress = build(progress);
      }
    } catch (UnavailableException e) {
      // The build waits for the store in the background, and whoever awaits it hears of the
      // failure.
    }
    if (progress != null) {
      finishInBackground(progress);
    }
  }

  private void finishInBackground(StoredIndex index) {
    inBackground(() -> finish(index));
  }

  private void inBackground(Runnable task) {
    commitLock.lock();
    try {
      if (!background.isShutdown()) {
        background.execute(
            () -> {
              try {
                task.run();
              } catch (RuntimeException e) {
                if (!background.isShutdown()) {
                  LOG.log(System.Logger.Level.WARNING, "The build of an index failed", e);
                }
              }
            });
      }
    } finally {
      commitLock.unlock();
    }
  }

  private void defineInBackground(Index index) {
    if (undefined.add(index)) {
      inBackground(
          () -> {
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            undefined.remove(index);
            add(index, false);
          });
    }
  }

  private void finish(StoredIndex index) {
    StoredIndex progress = index;
    while (progress != null && !background.isShutdown()) {
      try {
        progress = build(progress);
      } catch (UnavailableException e) {
        LockSupport.parkNanos(RETRY_PAUSE.toNanos());
      }
    }
  }

  /** Builds one page, and returns the progress if there is more to do. */
  private @Nullable StoredIndex build(StoredIndex start) {
    try {
      return buildPage(start);
    } catch (RuntimeException | OutOfMemoryError e) {
      commitLock.lock();
      try {
        failures.put(
            start.index(),
            e instanceof RuntimeException failure
                ? failure
                : new UnavailableException(
                    "The build of the index " + start.index() + " ran out of memory", e));
        catalog.changed().signalAll();
      } finally {
        commitLock.unlock();
      }
      throw e;
    }
  }

  private @Nullable StoredIndex buildPage(StoredIndex progress) {
    long version = cache.version();
    List<Entity> page;
    try (Snapshot snapshot = engine.snapshot()) {
      page = snapshot.page(progress.index().kind(), progress.builtThrough());
    }
    commitLock.lock();
    try {
      StoredIndex index = catalog.current().find(progress.index());
      if (index == null
          || index.id() != progress.id()
          || index.state() != StoredIndex.State.BUILDING) {
        return null;
      }
      failures.remove(index.index());
      Batch rows = new Batch();
      for (Entity read : page) {
        Entity entity = cache.unchangedSince(read.key(), version) ? read : engine.get(read.key());
        if (entity != null && IndexRows.explodes(index.index(), entity)) {
          return giveUp(index, entity.key());
        }
        MutationRows.reindex(index, null, entity, rows);
      }
      boolean finished = page.isEmpty();
      StoredIndex next =
          finished
              ? index.at(StoredIndex.State.READY, null)
              : index.at(StoredIndex.State.BUILDING, page.get(page.size() - 1).key());
      catalog.advance(next, rows);
      return finished ? null : next;
    } finally {
      commitLock.unlock();
    }
  }

  private @Nullable StoredIndex giveUp(StoredIndex index, Key exploding) {
    if (index.declared()) {
      catalog.drop(index);
      throw IndexRows.explosion(index.index(), exploding);
    }
    catalog.abandon(index);
    return null;
  }

  @Override
  public List<Index> ready(String kind) {
    return catalog.current().ready(kind);
  }

  @Override
  public void dropAutomatic(String kind, Set<String> properties) {
    for (StoredIndex stored : catalog.current().maintained(kind)) {
      if (!stored.declared()
          && stored.index().columns().stream()
              .anyMatch(column -> properties.contains(column.property()))) {
        catalog.drop(stored);
      }
    }
  }

  @Override
  public void await(Index index) {
    awaitBuilds(index::equals, Long.MAX_VALUE);
  }

  @Override
  public void awaitAll(Duration timeout) {
    awaitBuilds(index -> true, TimeUnit.NANOSECONDS.convert(timeout));
  }

  private void awaitBuilds(Predicate<Index> wanted, long timeoutNanos) {
    commitLock.lock();
    try {
      // A build that is trying again will soon say if the store is still unavailable.
      failures
          .values()
          .removeIf(
              failure ->
                  failure instanceof UnavailableException
                      && !(failure.getCause() instanceof OutOfMemoryError));
      long left = timeoutNanos;
      for (Index pending = pending(wanted); pending != null; pending = pending(wanted)) {
        if (background.isShutdown()) {
          throw new IllegalStateException("The store is closed");
        } else if (left <= 0) {
          throw new DatastoreTimeoutException(
              "The index " + pending + " is still being built; wait longer");
        }
        left = catalog.changed().awaitNanos(left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("Interrupted while waiting for an index", e);
    } finally {
      commitLock.unlock();
    }
  }

  /** Returns a wanted index that is being built, or throws why the build of one stopped. */
  private @Nullable Index pending(Predicate<Index> wanted) {
    for (Map.Entry<Index, RuntimeException> failure : failures.entrySet()) {
      if (wanted.test(failure.getKey())) {
        RuntimeException reason = failure.getValue();
        if (catalog.current().find(failure.getKey()) == null) {
          failures.remove(failure.getKey());
        }
        throw reason;
      }
    }
    for (StoredIndex stored : catalog.current().all()) {
      if (stored.state() == StoredIndex.State.BUILDING && wanted.test(stored.index())) {
        return stored.index();
      }
    }
    return null;
  }

  @Override
  public long epoch() {
    return catalog.current().epoch();
  }
}

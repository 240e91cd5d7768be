package dev.kindred.datastore.internal;

import dev.kindred.datastore.ReadOnlyException;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.store.Session;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** What all handles on one store share. */
final class SharedStore {
  /** A commit that loses this many races to other commits of this JVM makes them wait. */
  private static final int OPTIMISTIC_ATTEMPTS = 4;

  final Engine engine;
  final Schemas schemas;
  final IdAllocator ids;
  final LockTable locks = new LockTable();

  /** Commits share this; a schema change holds it alone, so no commit obeys outdated rules. */
  private final ReentrantReadWriteLock gate = new ReentrantReadWriteLock();

  private volatile boolean readOnly;

  SharedStore(Engine engine) {
    this.engine = engine;
    this.schemas = new Schemas(engine, gate.writeLock());
    this.ids = new IdAllocator(engine);
  }

  /** Commits a plan, making it again whenever a value that only the planner read has changed. */
  void commit(Supplier<CommitPlan> planner) {
    for (int attempt = 1; ; attempt++) {
      Lock lock = attempt <= OPTIMISTIC_ATTEMPTS ? gate.readLock() : gate.writeLock();
      lock.lock();
      try {
        requireWritable();
        if (planner.get().commit(engine)) {
          return;
        }
      } finally {
        lock.unlock();
      }
    }
  }

  void requireWritable() {
    if (readOnly) {
      throw new ReadOnlyException(
          "The store is read-only for maintenance; retry once that has ended");
    }
  }

  boolean isReadOnly() {
    return readOnly;
  }

  /** Waits for prepared transactions too, since they have been promised their commit. */
  void setReadOnly(boolean only) {
    if (!only) {
      readOnly = false;
      return;
    }
    LockTable.Holder holder = new LockTable.Holder();
    try {
      locks.acquire(
          holder, Set.of(SessionLocks.ALL_COMMITS), LockTable.Mode.EXCLUSIVE, Session.LOCK_TIMEOUT);
      readOnly = true;
    } finally {
      locks.release(holder);
    }
    engine.sync();
  }

  /** Throws what committing a plan would. */
  void verify(Supplier<CommitPlan> planner) {
    gate.readLock().lock();
    try {
      planner.get().verify(engine);
    } finally {
      gate.readLock().unlock();
    }
  }

  /** Keeps commits out, since one could store an id from a block that has been given back. */
  void close() {
    gate.writeLock().lock();
    try (engine) {
      ids.returnUnused();
    } finally {
      gate.writeLock().unlock();
    }
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.datastore.ReadOnlyException;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.store.Session;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What all handles on one store share. */
final class SharedStore {
  /** A commit that loses this many races to other commits of this JVM makes them wait. */
  private static final int OPTIMISTIC_ATTEMPTS = 4;

  final Schemas schemas;
  final IdAllocator ids;
  final LockTable locks = new LockTable();
  final RecentCounters counters = new RecentCounters();

  /** Commits share this; a schema change holds it alone, so no commit obeys outdated rules. */
  private final ReentrantReadWriteLock gate = new ReentrantReadWriteLock();

  /** The engine of the sessions. The catalog and the id blocks keep to the unwrapped one. */
  volatile Engine engine;

  private final Engine unwrapped;
  private volatile boolean readOnly;

  SharedStore(Engine engine) {
    this.engine = engine;
    this.unwrapped = engine;
    this.schemas = new Schemas(engine, gate.writeLock());
    this.ids = new IdAllocator(engine);
  }

  /** Commits a plan, making it again whenever a value that only the planner read has changed. */
  void commit(Supplier<CommitPlan> planner) {
    for (int attempt = 1; ; attempt++) {
      Lock lock = attempt <= OPTIMISTIC_ATTEMPTS ? gate.readLock() : gate.writeLock();
      lock.lock();
      try {
        if (allowed(planner.get()).commit(engine)) {
          return;
        }
      } finally {
        lock.unlock();
      }
    }
  }

  private CommitPlan allowed(CommitPlan plan) {
    if (readOnly && plan.writes()) {
      throw new ReadOnlyException(
          "The store is read-only for maintenance; retry once that has ended");
    }
    return plan;
  }

  /** Puts a wrapper around the engine, and returns what takes it off. */
  synchronized Runnable wrapEngine(UnaryOperator<Engine> wrapper) {
    if (engine != unwrapped) {
      throw new IllegalStateException("The store already has a FaultInjector; close that first");
    }
    engine = wrapper.apply(unwrapped);
    return () -> engine = unwrapped;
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
      allowed(planner.get()).verify(engine);
    } finally {
      gate.readLock().unlock();
    }
  }

  /** Keeps commits out, since one could store an id from a block that has been given back. */
  void close() {
    gate.writeLock().lock();
    try (unwrapped) {
      ids.returnUnused();
    } finally {
      gate.writeLock().unlock();
    }
  }
}

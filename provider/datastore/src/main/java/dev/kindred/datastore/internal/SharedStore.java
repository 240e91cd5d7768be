package dev.kindred.datastore.internal;

import dev.kindred.datastore.spi.Engine;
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
        if (planner.get().commit(engine)) {
          return;
        }
      } finally {
        lock.unlock();
      }
    }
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

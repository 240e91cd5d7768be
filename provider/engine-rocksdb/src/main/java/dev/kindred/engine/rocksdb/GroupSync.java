package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.OutcomeUnknownException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets all the threads that wait for the log share one sync of it. */
final class GroupSync {
  private final Runnable syncLog;
  private final AtomicLong written = new AtomicLong();
  private final Lock lock = new ReentrantLock();
  private final Condition finished = lock.newCondition();
  private long synced;
  private boolean syncing;

  /** Once a sync has failed, a later success would not prove that earlier writes are on disk. */
  private volatile @Nullable RuntimeException failure;

  GroupSync(Runnable syncLog) {
    this.syncLog = syncLog;
  }

  void written() {
    written.incrementAndGet();
  }

  @Nullable RuntimeException failure() {
    return failure;
  }

  /** Hears that all writes so far have reached the disk in another way. */
  void allOnDisk() {
    lock.lock();
    try {
      while (syncing) {
        finished.awaitUninterruptibly();
      }
      synced = written.get();
      failure = null;
    } finally {
      lock.unlock();
    }
  }

  /** Returns once a sync that began after all writes so far has ended. */
  void await() {
    long needed = written.get();
    lock.lock();
    try {
      while (synced < needed) {
        if (failure != null) {
          throw new OutcomeUnknownException(
              "The store's log could not be synced, so a power cut may undo the commit", failure);
        } else if (syncing) {
          finished.awaitUninterruptibly();
        } else {
          lead();
        }
      }
    } finally {
      lock.unlock();
    }
  }

  private void lead() {
    long covered = written.get();
    RuntimeException error = null;
    syncing = true;
    lock.unlock();
    try {
      syncLog.run();
    } catch (RuntimeException e) {
      error = e;
    } finally {
      lock.lock();
      syncing = false;
      finished.signalAll();
    }
    failure = error;
    synced = error == null ? covered : synced;
  }
}

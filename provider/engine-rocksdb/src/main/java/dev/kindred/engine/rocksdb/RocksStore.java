package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.UnavailableException;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteSnapshot;
import dev.kindred.kv.spi.ByteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * The byte store on RocksDB. After one failed write to the disk, RocksDB refuses all others until
 * it is opened again, so a later write does that once there is room.
 */
final class RocksStore implements ByteStore {
  /**
   * The remains of a larger commit could take the room that the recovery from its failure needs.
   */
  private static final int CHECKED_COMMIT_BYTES = 1 << 20;

  /** A recovery that failed is tried again after so many times as long as it took. */
  private static final int RECOVERY_BACKOFF = 3;

  private final @Nullable StoreDirectory directory;
  private final long blockCacheBytes;
  private final Failures failures;
  private final GroupSync groupSync = new GroupSync(this::syncLog);

  /**
   * Native calls share this or hold the monitor. The next three fields change only under both,
   * since a call on a freed database would crash the JVM.
   */
  private final StampedLock inUse = new StampedLock();

  private RocksDatabase database;
  private SnapshotPool snapshots;
  private boolean closed;

  /** Why the database takes no writes. This and the next field are guarded by the monitor. */
  private @Nullable Throwable stoppedBy;

  private long nextRecoveryNanos = System.nanoTime();

  private RocksStore(@Nullable StoreDirectory directory, long blockCacheBytes) {
    this.directory = directory;
    this.blockCacheBytes = blockCacheBytes;
    this.failures = Failures.of(directory);
    try {
      this.database = new RocksDatabase(directory, blockCacheBytes, true);
    } catch (UnavailableException e) {
      if (directory == null || directory.isNew()) {
        throw e;
      }
      // On a full disk, the store starts as it would be after a failed write.
      this.database = new RocksDatabase(directory, blockCacheBytes, false);
      this.stoppedBy = Objects.requireNonNullElse(e.getCause(), e);
    }
    this.snapshots = new SnapshotPool(database);
  }

  static RocksStore inMemory(long blockCacheBytes) {
    return new RocksStore(null, blockCacheBytes);
  }

  static RocksStore in(Path path, long blockCacheBytes) {
    StoreDirectory directory = StoreDirectory.lock(path);
    try {
      return new RocksStore(directory, blockCacheBytes);
    } catch (RuntimeException | Error e) {
      directory.close();
      throw e;
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    long stamp = inUse.readLock();
    try {
      requireOpen();
      return database.db.get(key);
    } catch (RocksDBException e) {
      throw failures.failed("read", e);
    } finally {
      inUse.unlockRead(stamp);
    }
  }

  @Override
  public List<byte @Nullable []> getFirst(List<byte[]> keys, long enoughBytes) {
    return new BatchReads(keys, enoughBytes).oneByOne(this);
  }

  @Override
  public ByteSnapshot snapshot() {
    long stamp = inUse.readLock();
    try {
      requireOpen();
      return snapshots.open();
    } finally {
      inUse.unlockRead(stamp);
    }
  }

  @Override
  public synchronized boolean write(Batch batch) {
    requireOpen();
    for (Batch.Expected expected : batch.preconditions()) {
      if (!Arrays.equals(get(expected.key()), expected.value())) {
        return false;
      }
    }
    byte[] changes = BatchFormat.serialize(batch.changes());
    if (changes.length > CHECKED_COMMIT_BYTES
        && directory != null
        && !directory.space.mayHold(changes.length)) {
      throw failures.unwritable("no space is left for " + changes.length + " bytes", null);
    }
    if (!apply(changes) && !(recover(changes.length) && apply(changes))) {
      throw failures.unwritable(
          String.valueOf(Objects.requireNonNull(stoppedBy).getMessage()), stoppedBy);
    }
    return true;
  }

  /** Returns false if the disk takes no writes. */
  private boolean apply(byte[] changes) {
    if (stoppedBy == null) {
      stoppedBy = groupSync.failure();
    }
    if (stoppedBy != null) {
      return false;
    }
    snapshots.aboutToWrite();
    try (WriteBatch batch = new WriteBatch(changes)) {
      database.db.write(database.writeOptions, batch);
      groupSync.written();
      return true;
    } catch (RocksDBException e) {
      if (!Failures.isRefusedByDisk(e)) {
        throw failures.failedWrite(e);
      }
      stoppedBy = e;
      return false;
    } finally {
      snapshots.written(changes.length);
    }
  }

  /** Opens the database again. A read-only one serves the reads meanwhile, and if that fails. */
  private boolean recover(long commitBytes) {
    long start = System.nanoTime();
    if (directory == null
        || start - nextRecoveryNanos < 0
        || !directory.space.allowsRecovery(commitBytes)) {
      return false;
    }
    try {
      if (database.writable) {
        // A compaction would remove files while the next database opens them.
        database.db.cancelAllBackgroundWork(true);
        replaceDatabase(new RocksDatabase(directory, blockCacheBytes, false));
      }
      replaceDatabase(new RocksDatabase(directory, blockCacheBytes, true));
      groupSync.allOnDisk();
      stoppedBy = null;
    } catch (UnavailableException e) {
      stoppedBy = Objects.requireNonNullElse(e.getCause(), e);
      long end = System.nanoTime();
      nextRecoveryNanos = end + RECOVERY_BACKOFF * (end - start);
    }
    return stoppedBy == null;
  }

  private void replaceDatabase(RocksDatabase next) {
    RocksDatabase previous = database;
    // The caches above this store are right only if the files hold just what was applied.
    if (next.sequence() != previous.sequence()) {
      next.close();
      throw failures.diverged();
    }
    long stamp = inUse.writeLock();
    try {
      snapshots.close(failures::reopened);
      database = next;
      snapshots = new SnapshotPool(next);
    } finally {
      inUse.unlockWrite(stamp);
    }
    previous.close();
  }

  @Override
  public void sync() {
    if (directory != null) {
      groupSync.await();
    }
  }

  private void syncLog() {
    long stamp = inUse.readLock();
    try {
      // Closing has synced all that was written.
      if (directory != null && !closed) {
        long sequence = database.sequence();
        if (!database.syncLog()) {
          directory.logs.sync();
        }
        directory.markSynced(sequence);
      }
    } catch (RocksDBException | IOException e) {
      throw failures.uncertain(e);
    } finally {
      inUse.unlockRead(stamp);
    }
  }

  private void requireOpen() {
    if (closed) {
      throw Failures.closed();
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    try (directory) {
      try {
        sync();
      } finally {
        release();
      }
    }
  }

  private void release() {
    long stamp = inUse.writeLock();
    try {
      closed = true;
      snapshots.close(Failures::closed);
      // Even a flush that fails starts a new log, which would take the torn one for damaged.
      if (stoppedBy == null) {
        database.flush();
      }
    } finally {
      inUse.unlockWrite(stamp);
      database.close();
    }
  }
}

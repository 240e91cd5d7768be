package dev.kindred.engine.rocksdb;

import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteSnapshot;
import dev.kindred.kv.spi.ByteStore;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** The byte store on RocksDB. */
final class RocksStore implements ByteStore {
  private final RocksDatabase database;
  private final SnapshotPool snapshots;
  private final GroupSync groupSync = new GroupSync(this::syncLog);

  /**
   * Native calls share this and closing takes it alone, since a call on a freed database would
   * crash the JVM.
   */
  private final StampedLock inUse = new StampedLock();

  private boolean closed;

  RocksStore(RocksDatabase database) {
    this.database = database;
    this.snapshots = new SnapshotPool(database);
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    long stamp = enter();
    try {
      return database.db.get(key);
    } catch (RocksDBException e) {
      throw database.failure("read", e);
    } finally {
      inUse.unlockRead(stamp);
    }
  }

  @Override
  public List<byte @Nullable []> getFirst(List<byte[]> keys, long enoughBytes) {
    return BatchReads.read(this, keys, enoughBytes);
  }

  @Override
  public ByteSnapshot snapshot() {
    return snapshots.open();
  }

  @Override
  public synchronized boolean write(Batch batch) {
    for (Batch.Expected expected : batch.preconditions()) {
      if (!Arrays.equals(get(expected.key()), expected.value())) {
        return false;
      }
    }
    long stamp = enter();
    try (WriteBatch changes = new WriteBatch(BatchFormat.serialize(batch.changes()))) {
      database.db.write(database.writeOptions, changes);
      groupSync.written();
      return true;
    } catch (RocksDBException e) {
      throw database.uncertainWrite(e);
    } finally {
      snapshots.retire();
      inUse.unlockRead(stamp);
    }
  }

  @Override
  public void sync() {
    if (database.isDurable()) {
      groupSync.await();
    }
  }

  private void syncLog() {
    long stamp = inUse.readLock();
    try {
      // Closing has synced all that was written.
      if (!closed) {
        database.db.syncWal();
      }
    } catch (RocksDBException e) {
      throw database.uncertainWrite(e);
    } finally {
      inUse.unlockRead(stamp);
    }
  }

  private long enter() {
    long stamp = inUse.readLock();
    if (closed) {
      inUse.unlockRead(stamp);
      throw SnapshotPool.closedError();
    }
    return stamp;
  }

  @Override
  public synchronized void close() {
    try {
      sync();
    } finally {
      long stamp = inUse.writeLock();
      try {
        closed = true;
        snapshots.close();
        database.close();
      } finally {
        inUse.unlockWrite(stamp);
      }
    }
  }
}

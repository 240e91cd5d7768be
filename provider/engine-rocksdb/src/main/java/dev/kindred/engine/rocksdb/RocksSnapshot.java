package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;

/**
 * One reader's use of a native snapshot. Its monitor keeps another thread from closing it mid-call.
 */
final class RocksSnapshot implements ByteSnapshot {
  private final RocksDatabase database;
  private final SnapshotPool pool;
  private final SnapshotPool.State state;

  /** The cursors that hold an iterator. */
  private final List<Cursor> active = new ArrayList<>();

  private boolean closed;

  RocksSnapshot(RocksDatabase database, SnapshotPool pool, SnapshotPool.State state) {
    this.database = database;
    this.pool = pool;
    this.state = state;
  }

  @Override
  public synchronized byte @Nullable [] get(byte[] key) {
    requireOpen();
    try {
      return database.db.get(state.readOptions, key);
    } catch (RocksDBException e) {
      throw database.failure("read", e);
    }
  }

  @Override
  public List<byte @Nullable []> getFirst(List<byte[]> keys, long enoughBytes) {
    return BatchReads.read(this, keys, enoughBytes);
  }

  @Override
  public ByteCursor cursor(byte[] from, byte[] to, boolean reverse) {
    return new Cursor(from, to, reverse);
  }

  private void requireOpen() {
    if (closed) {
      throw SnapshotPool.closedError();
    }
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      while (!active.isEmpty()) {
        active.get(active.size() - 1).close();
      }
      pool.close(this, state);
    }
  }

  /** Holds an iterator only from its first key to its last. */
  private final class Cursor implements ByteCursor {
    private final byte[] from;
    private final byte[] to;
    private final boolean reverse;
    private @Nullable NativeCursor iterator;
    private boolean exhausted;

    Cursor(byte[] from, byte[] to, boolean reverse) {
      this.from = from;
      this.to = to;
      this.reverse = reverse;
      this.exhausted = Arrays.compareUnsigned(from, to) >= 0;
    }

    @Override
    public byte @Nullable [] next() {
      return exhausted ? null : move(null);
    }

    @Override
    public byte @Nullable [] seek(byte[] bound) {
      return exhausted ? null : move(Bytes.min(Bytes.max(bound, from), to));
    }

    private byte @Nullable [] move(byte @Nullable [] bound) {
      synchronized (RocksSnapshot.this) {
        requireOpen();
        byte[] target = bound;
        if (iterator == null) {
          iterator = pool.borrow(state, Math.max(from.length, to.length));
          active.add(this);
          iterator.bound(from, to);
          target = bound != null ? bound : reverse ? to : from;
        }
        try {
          byte[] key = target == null ? iterator.step(reverse) : iterator.seek(target, reverse);
          if (key == null) {
            close();
          }
          return key;
        } catch (RocksDBException e) {
          // The iterator goes, so that another call cannot step it or mistake the error for the
          // end.
          RocksSnapshot.this.close();
          throw database.failure("read", e);
        }
      }
    }

    @Override
    public byte[] value() {
      synchronized (RocksSnapshot.this) {
        if (iterator == null) {
          throw SnapshotPool.closedError();
        }
        return iterator.value();
      }
    }

    @Override
    public void close() {
      synchronized (RocksSnapshot.this) {
        // If the snapshot closed first, later calls must fail rather than report the end.
        exhausted |= !closed;
        if (iterator != null) {
          active.remove(active.lastIndexOf(this));
          pool.giveBack(state, iterator);
          iterator = null;
        }
      }
    }
  }
}

package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;

/**
 * One reader's use of a native snapshot. Its monitor keeps another thread from closing it mid-call.
 */
final class RocksSnapshot implements ByteSnapshot {
  private static final int GLANCE_DELETIONS = 256;
  private static final int GLANCE_BYTES = 64 << 10;

  private final RocksDatabase database;
  private final SnapshotPool pool;
  final SnapshotPool.State state;

  /** The cursors that hold an iterator. */
  private final List<Cursor> active = new ArrayList<>();

  /** What calls throw, once this is closed. */
  private @Nullable Supplier<RuntimeException> closed;

  RocksSnapshot(RocksDatabase database, SnapshotPool pool, SnapshotPool.State state) {
    this.database = database;
    this.pool = pool;
    this.state = state;
  }

  @Override
  public synchronized byte @Nullable [] get(byte[] key) {
    requireOpen();
    try {
      return database.db.get(pool.readOptions(state), key);
    } catch (RocksDBException e) {
      throw database.failures.failed("read", e);
    }
  }

  @Override
  public List<byte @Nullable []> getFirst(List<byte[]> keys, long enoughBytes) {
    return new BatchReads(keys, enoughBytes).from(this);
  }

  /**
   * Gives null for an absent key, but also for a damaged one, and for all after the first megabyte.
   */
  synchronized List<byte @Nullable []> tryGetAll(List<byte[]> keys) {
    requireOpen();
    try {
      return database.db.multiGetAsList(pool.readOptions(state), keys);
    } catch (RocksDBException e) {
      throw database.failures.failed("read", e);
    }
  }

  @Override
  public ByteCursor cursor(byte[] from, byte[] to, boolean reverse) {
    return new Cursor(from, to, reverse);
  }

  @Override
  public synchronized Glance glance(byte[] from, byte[] to, boolean reverse, int most) {
    requireOpen();
    NativeCursor iterator = pool.borrow(state, from, to, GLANCE_DELETIONS);
    List<byte[]> keys = new ArrayList<>(most);
    try {
      long bytes = 0;
      for (byte[] key = iterator.seek(reverse ? to : from, reverse);
          key != null;
          key = iterator.step(reverse)) {
        keys.add(key);
        bytes += (long) key.length + iterator.valueLength();
        if (keys.size() == most || bytes > GLANCE_BYTES) {
          return new Glance(keys, false);
        }
      }
      return new Glance(keys, true);
    } catch (RocksDBException e) {
      // Too many deleted keys; or damage, which a scan that needs those keys will meet again.
      iterator.detach();
      return new Glance(keys, false);
    } finally {
      pool.giveBack(state, iterator);
    }
  }

  @Override
  public void verifyFiles() {
    try {
      // This takes long, so it must not hold the monitor that a commit may wait for.
      database.verifyChecksums();
    } catch (RocksDBException e) {
      throw database.failures.failed("read", e);
    }
  }

  private void requireOpen() {
    if (closed != null) {
      throw closed.get();
    }
  }

  synchronized void giveBackIterators() {
    while (!active.isEmpty()) {
      active.get(active.size() - 1).giveBackIterator();
    }
  }

  @Override
  public void close() {
    close(Failures::closed);
  }

  synchronized void close(Supplier<RuntimeException> error) {
    if (closed == null) {
      closed = error;
      giveBackIterators();
      pool.close(this, state);
    }
  }

  /** Holds an iterator only from its first key to its last, and can lose it in between. */
  private final class Cursor implements ByteCursor {
    private final byte[] from;
    private final byte[] to;
    private final boolean reverse;
    private @Nullable NativeCursor iterator;
    private byte @Nullable [] key;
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
          iterator = pool.borrow(state, from, to, 0);
          active.add(this);
          target = bound != null ? bound : nextBound();
        }
        try {
          key = target == null ? iterator.step(reverse) : iterator.seek(target, reverse);
          if (key == null) {
            close();
          }
          return key;
        } catch (RocksDBException e) {
          // Another call must not step the iterator, or mistake the error for the end.
          giveBackIterator();
          throw database.failures.failed("read", e);
        }
      }
    }

    private byte[] nextBound() {
      if (key == null) {
        return reverse ? to : from;
      }
      return reverse ? key : Bytes.justAfter(key);
    }

    @Override
    public byte[] value() {
      synchronized (RocksSnapshot.this) {
        return iterator != null
            ? iterator.value()
            : Objects.requireNonNull(get(Objects.requireNonNull(key)));
      }
    }

    void giveBackIterator() {
      if (iterator != null) {
        active.remove(active.lastIndexOf(this));
        pool.giveBack(state, iterator);
        iterator = null;
      }
    }

    @Override
    public void close() {
      synchronized (RocksSnapshot.this) {
        // If the snapshot closed first, later calls must fail rather than report the end.
        exhausted |= closed == null;
        giveBackIterator();
      }
    }
  }
}

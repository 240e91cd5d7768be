package dev.kindred.engine.rocksdb;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.Snapshot;

/**
 * Shares one native snapshot, and its idle iterators, among all the reads between two writes.
 * Making those costs more than a short scan does.
 */
final class SnapshotPool {
  private static final int MAX_IDLE = 16;
  private static final int MULTI_GET_BYTES = 1 << 20;

  /** How many readers may be left open before their iterators are taken from them. */
  private static final int READERS_BETWEEN_SWEEPS = 256;

  private final RocksDatabase database;
  private final Set<RocksSnapshot> open = new HashSet<>();

  /** Idle cursors whose snapshot is gone, kept for their buffers. */
  private final Deque<NativeCursor> spare = new ArrayDeque<>();

  private @Nullable State current;
  private int readersAtSweep;
  private long bytesSinceSweep;

  /** Whether a write is under way. */
  private boolean writing;

  /**
   * A state of the database with the number of its users, the pool among them while it is current.
   */
  static final class State {
    private final Deque<NativeCursor> idle = new ArrayDeque<>();
    private int users = 1;
    private volatile @Nullable Pin pin;
  }

  /**
   * A native snapshot. A state gets one only once it is read from, or is about to be overwritten.
   */
  private record Pin(Snapshot snapshot, ReadOptions readOptions) {}

  SnapshotPool(RocksDatabase database) {
    this.database = database;
  }

  RocksSnapshot open() {
    RocksSnapshot snapshot;
    boolean crowded;
    synchronized (this) {
      snapshot = openCurrent();
      readersAtSweep = Math.min(readersAtSweep, open.size());
      crowded = open.size() - readersAtSweep > READERS_BETWEEN_SWEEPS;
    }
    if (crowded) {
      sweep();
    }
    return snapshot;
  }

  private RocksSnapshot openCurrent() {
    if (current == null) {
      current = new State();
    }
    if (writing) {
      pin(current);
    }
    current.users++;
    RocksSnapshot snapshot = new RocksSnapshot(database, this, current);
    open.add(snapshot);
    return snapshot;
  }

  synchronized void close(RocksSnapshot snapshot, State state) {
    open.remove(snapshot);
    release(state);
  }

  ReadOptions readOptions(State state) {
    return pin(state).readOptions;
  }

  private Pin pin(State state) {
    Pin pin = state.pin;
    if (pin != null) {
      return pin;
    }
    synchronized (this) {
      pin = state.pin;
      if (pin == null) {
        Snapshot snapshot = database.db.getSnapshot();
        pin =
            new Pin(
                snapshot,
                new ReadOptions().setSnapshot(snapshot).setValueSizeSoftLimit(MULTI_GET_BYTES));
        state.pin = pin;
      }
      return pin;
    }
  }

  /**
   * Keeps the present state for those who use it. {@link #written} must follow if this returns, and
   * only then: a state that it retired unpinned would show later writes.
   */
  synchronized void aboutToWrite() {
    if (current != null && current.users > 1) {
      pin(current);
    }
    writing = true;
  }

  /** Makes later readers take a new snapshot. Called after each write, by one thread at a time. */
  void written(int bytes) {
    retire();
    bytesSinceSweep += bytes;
    if (bytesSinceSweep > RocksDatabase.MEMTABLE_BYTES / 4) {
      bytesSinceSweep = 0;
      sweep();
    }
  }

  /**
   * Frees all iterators; a scan that goes on takes another. An iterator holds on to memtables and
   * files, and the garbage collector, which cannot see those, may leave an abandoned one for days.
   */
  private void sweep() {
    List<RocksSnapshot> readers;
    synchronized (this) {
      readers = List.copyOf(open);
      readersAtSweep = readers.size();
    }
    readers.forEach(RocksSnapshot::giveBackIterators);
    synchronized (this) {
      readers.forEach(reader -> detachIdle(reader.state));
    }
  }

  private synchronized void retire() {
    writing = false;
    if (current != null) {
      release(current);
      current = null;
    }
  }

  private void release(State state) {
    if (--state.users > 0) {
      return;
    }
    detachIdle(state);
    Pin pin = state.pin;
    if (pin != null) {
      pin.readOptions.close();
      database.db.releaseSnapshot(pin.snapshot);
    }
  }

  private void detachIdle(State state) {
    for (NativeCursor cursor = state.idle.poll(); cursor != null; cursor = state.idle.poll()) {
      cursor.detach();
      keep(cursor, spare);
    }
  }

  /**
   * Returns a cursor on a range of a state, which must seek first.
   *
   * @param patience how many deleted keys in a row make it fail, or 0 for no limit
   */
  NativeCursor borrow(State state, byte[] from, byte[] to, int patience) {
    int boundLength = Math.max(from.length, to.length);
    NativeCursor cursor = boundLength <= NativeCursor.USUAL_CAPACITY ? poll(state) : null;
    if (cursor == null) {
      cursor = new NativeCursor(Math.max(boundLength, NativeCursor.USUAL_CAPACITY));
    }
    cursor.attach(database.db, pin(state).snapshot, patience);
    cursor.bound(from, to);
    return cursor;
  }

  private synchronized @Nullable NativeCursor poll(State state) {
    return state.idle.isEmpty() ? spare.poll() : state.idle.pop();
  }

  synchronized void giveBack(State state, NativeCursor cursor) {
    keep(cursor, state.idle);
  }

  private static void keep(NativeCursor cursor, Deque<NativeCursor> pool) {
    if (pool.size() < MAX_IDLE && cursor.isReusable()) {
      pool.push(cursor);
    } else {
      cursor.close();
    }
  }

  /**
   * Closes every snapshot, waiting for the calls that are under way on each. None may be opened
   * meanwhile or afterwards.
   *
   * @param error what later calls on them throw
   */
  void close(Supplier<RuntimeException> error) {
    List<RocksSnapshot> snapshots;
    synchronized (this) {
      snapshots = List.copyOf(open);
    }
    snapshots.forEach(snapshot -> snapshot.close(error));
    synchronized (this) {
      retire();
      spare.forEach(NativeCursor::close);
    }
  }
}

package dev.kindred.engine.rocksdb;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rocksdb.DirectSlice;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Snapshot;

/**
 * A reusable iterator. RocksDB keeps pointers to its bounds, so they are rewritten in place before
 * each scan. Without bounds, a scan would wade through the deleted keys beyond its range.
 */
final class NativeCursor {
  static final int USUAL_CAPACITY = 512;

  private static final byte[] NO_ROOM = {};

  private final ByteBuffer lowerBytes;
  private final ByteBuffer upperBytes;
  private final DirectSlice lower;
  private final DirectSlice upper;
  private final ReadOptions options;
  private @Nullable RocksIterator iterator;
  private int patience;
  private boolean failed;

  NativeCursor(int capacity) {
    lowerBytes = ByteBuffer.allocateDirect(capacity);
    upperBytes = ByteBuffer.allocateDirect(capacity);
    lower = new DirectSlice(lowerBytes, 0);
    upper = new DirectSlice(upperBytes, 0);
    options = new ReadOptions().setIterateLowerBound(lower).setIterateUpperBound(upper);
  }

  /** Gives this an iterator on a snapshot, unless it has one with that limit of deleted keys. */
  void attach(RocksDB db, Snapshot snapshot, int wantedPatience) {
    if (patience != wantedPatience) {
      detach();
      patience = wantedPatience;
      options.setMaxSkippableInternalKeys(patience);
    }
    if (iterator == null) {
      iterator = db.newIterator(options.setSnapshot(snapshot));
    }
  }

  /** Must be followed by a seek. */
  void bound(byte[] from, byte[] to) {
    lowerBytes.put(0, from);
    lower.setLength(from.length);
    upperBytes.put(0, to);
    upper.setLength(to.length);
  }

  /** Goes to the first key at or above a bound, or in reverse to the last key below it. */
  byte @Nullable [] seek(byte[] bound, boolean reverse) throws RocksDBException {
    if (!reverse) {
      iterator().seek(bound);
      return key();
    }
    iterator().seekForPrev(bound);
    byte[] key = key();
    return Arrays.equals(key, bound) ? step(true) : key;
  }

  /** Moves on from a key. */
  byte @Nullable [] step(boolean reverse) throws RocksDBException {
    if (reverse) {
      iterator().prev();
    } else {
      iterator().next();
    }
    return key();
  }

  private byte @Nullable [] key() throws RocksDBException {
    if (iterator().isValid()) {
      return iterator().key();
    }
    failed = true;
    iterator().status();
    failed = false;
    return null;
  }

  byte[] value() {
    return iterator().value();
  }

  int valueLength() {
    return iterator().value(NO_ROOM);
  }

  private RocksIterator iterator() {
    return Objects.requireNonNull(iterator);
  }

  boolean isReusable() {
    return !failed && lowerBytes.capacity() == USUAL_CAPACITY;
  }

  void detach() {
    if (iterator != null) {
      iterator.close();
      iterator = null;
      failed = false;
    }
  }

  void close() {
    detach();
    options.close();
    lower.close();
    upper.close();
  }
}

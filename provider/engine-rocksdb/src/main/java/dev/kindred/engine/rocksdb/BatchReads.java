package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the first of several keys, until it has enough bytes. */
final class BatchReads {
  /** A seek costs about as much as two gets, and a step a tenth of one. */
  private static final int LEAST_NEIGHBOURS = 3;

  private static final int MOST_STEPS = 4;

  private static final int LEAST_TOGETHER = 4;
  private static final int MOST_TOGETHER = 32;

  private final List<byte[]> keys;
  private final long enoughBytes;
  private final List<byte @Nullable []> values;
  private long bytes;

  BatchReads(List<byte[]> keys, long enoughBytes) {
    this.keys = keys;
    this.enoughBytes = enoughBytes;
    this.values = new ArrayList<>(keys.size());
  }

  List<byte @Nullable []> oneByOne(ByteReader reader) {
    while (wantsMore(keys.size())) {
      add(reader.get(keys.get(values.size())));
    }
    return values;
  }

  /** Walks through keys that lie close together, as those of objects made together do. */
  List<byte @Nullable []> from(RocksSnapshot snapshot) {
    while (wantsMore(keys.size())) {
      int first = values.size();
      int end = endOfNeighbours(first);
      if (end - first >= LEAST_NEIGHBOURS) {
        try (ByteCursor cursor =
            snapshot.cursor(keys.get(first), Bytes.successor(keys.get(end - 1)), false)) {
          walk(cursor, end);
        }
        continue;
      }
      while (end < keys.size()
          && end - first < MOST_TOGETHER
          && endOfNeighbours(end) - end < LEAST_NEIGHBOURS) {
        end++;
      }
      readScattered(snapshot, end);
    }
    return values;
  }

  private void readScattered(RocksSnapshot snapshot, int end) {
    int first = values.size();
    List<byte @Nullable []> found =
        end - first < LEAST_TOGETHER ? null : snapshot.tryGetAll(keys.subList(first, end));
    while (wantsMore(end)) {
      byte[] value = found == null ? null : found.get(values.size() - first);
      add(value != null ? value : snapshot.get(keys.get(values.size())));
    }
  }

  private int endOfNeighbours(int first) {
    int end = first + 1;
    while (end < keys.size() && areNeighbours(keys.get(end - 1), keys.get(end))) {
      end++;
    }
    return end;
  }

  private static boolean areNeighbours(byte[] lower, byte[] upper) {
    int last = lower.length - 1;
    if (upper.length != lower.length || Arrays.mismatch(lower, upper) != last) {
      return false;
    }
    int distance = Byte.toUnsignedInt(upper[last]) - Byte.toUnsignedInt(lower[last]);
    return distance > 0 && distance <= MOST_STEPS;
  }

  private void walk(ByteCursor cursor, int end) {
    byte[] found = Bytes.EMPTY;
    while (wantsMore(end)) {
      byte[] key = keys.get(values.size());
      for (int steps = 0; found != null && Arrays.compareUnsigned(found, key) < 0; steps++) {
        found = steps < MOST_STEPS ? cursor.next() : cursor.seek(key);
      }
      add(Arrays.equals(found, key) ? cursor.value() : null);
    }
  }

  private boolean wantsMore(int end) {
    return values.size() < end && bytes < enoughBytes;
  }

  private void add(byte @Nullable [] value) {
    values.add(value);
    bytes += value == null ? 0 : value.length;
  }
}

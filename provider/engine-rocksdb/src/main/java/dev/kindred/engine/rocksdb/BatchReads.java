package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteReader;
import dev.kindred.kv.spi.ByteSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads several keys. RocksDB's {@code multiGetAsList} reports a key that it could not read as
 * absent, which would hide damage.
 */
final class BatchReads {
  /** A seek costs about as much as two gets, and a step a tenth of one. */
  private static final int LEAST_NEIGHBOURS = 3;

  private static final int MOST_STEPS = 4;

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
  List<byte @Nullable []> from(ByteSnapshot snapshot) {
    while (wantsMore(keys.size())) {
      int first = values.size();
      int end = first + 1;
      while (end < keys.size() && areNeighbours(keys.get(end - 1), keys.get(end))) {
        end++;
      }
      if (end - first < LEAST_NEIGHBOURS) {
        add(snapshot.get(keys.get(first)));
      } else {
        try (ByteCursor cursor =
            snapshot.cursor(keys.get(first), Bytes.successor(keys.get(end - 1)), false)) {
          walk(cursor, end);
        }
      }
    }
    return values;
  }

  private static boolean areNeighbours(byte[] lower, byte[] upper) {
    int last = lower.length - 1;
    if (upper.length != lower.length || Arrays.mismatch(lower, upper) != last) {
      return false;
    }
    int distance = Byte.compareUnsigned(upper[last], lower[last]);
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

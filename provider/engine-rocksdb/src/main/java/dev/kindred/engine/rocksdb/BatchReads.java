package dev.kindred.engine.rocksdb;

import dev.kindred.kv.spi.ByteReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads several keys, one by one. RocksDB's {@code multiGetAsList} reports a key that it could not
 * read as absent, which would hide damage.
 */
final class BatchReads {
  private BatchReads() {}

  static List<byte @Nullable []> read(ByteReader reader, List<byte[]> keys, long enoughBytes) {
    List<byte @Nullable []> values = new ArrayList<>(keys.size());
    long bytes = 0;
    while (values.size() < keys.size() && bytes < enoughBytes) {
      byte[] value = reader.get(keys.get(values.size()));
      values.add(value);
      bytes += value == null ? 0 : value.length;
    }
    return values;
  }
}

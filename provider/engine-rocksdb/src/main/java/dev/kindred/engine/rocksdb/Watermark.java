package dev.kindred.engine.rocksdb;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Numbers that say how far RocksDB's files had got on disk, by which their truncation is told from
 * a crash. They are lower bounds, so a mark that is stale, torn or missing does no harm.
 */
final class Watermark {
  private Watermark() {}

  static void write(RandomAccessFile file, long offset, long... numbers) throws IOException {
    ByteBuffer bytes = buffer(numbers.length);
    for (long number : numbers) {
      bytes.putLong(number);
    }
    bytes.putInt(checksum(bytes));
    file.seek(offset);
    file.write(bytes.array());
  }

  /** Returns zeros if there is no valid mark. */
  static long[] read(RandomAccessFile file, long offset, int count) throws IOException {
    long[] numbers = new long[count];
    ByteBuffer bytes = buffer(count);
    if (file.length() >= offset + bytes.capacity()) {
      file.seek(offset);
      file.readFully(bytes.array());
      if (bytes.getInt(count * Long.BYTES) == checksum(bytes)) {
        bytes.asLongBuffer().get(numbers);
      }
    }
    return numbers;
  }

  private static ByteBuffer buffer(int count) {
    return ByteBuffer.allocate(count * Long.BYTES + Integer.BYTES);
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.array(), 0, bytes.capacity() - Integer.BYTES);
    return (int) crc.getValue();
  }
}

package dev.kindred.engine.rocksdb;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * Finds damage in a log or manifest. RocksDB's own reader takes a damaged length near the end for a
 * crash, skips a zeroed record with those after it, and never returns from some damaged types.
 *
 * <p>Such a file is made of blocks, and those of records: a checksum, a length, a type and a body.
 */
final class LogRecords {
  private static final int BLOCK_BYTES = 32 << 10;
  private static final int LENGTH_AT = 4;
  private static final int TYPE_AT = 6;
  private static final int HEADER_BYTES = 7;
  private static final int LAST_FRAGMENT_TYPE = 4;
  private static final int CHECKSUM_MASK = 0xa282ead8;

  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final CRC32C crc = new CRC32C();

  private LogRecords() {}

  /** Returns where a file's damage begins. An end that is cut short, or all zeros, is none. */
  static OptionalLong findDamage(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new LogRecords().findDamage(in);
    }
  }

  private OptionalLong findDamage(InputStream in) throws IOException {
    for (long start = 0; fill(in); start += BLOCK_BYTES) {
      int at = 0;
      while (hasHeader(at) && isRecord(at, length(at))) {
        at += HEADER_BYTES + length(at);
      }
      if (hasHeader(at)) {
        return isCutShort(at) || isZeroFrom(at, in)
            ? OptionalLong.empty()
            : OptionalLong.of(start + at);
      }
    }
    return OptionalLong.empty();
  }

  private boolean fill(InputStream in) throws IOException {
    return block.limit(in.readNBytes(block.array(), 0, BLOCK_BYTES)).hasRemaining();
  }

  private boolean hasHeader(int at) {
    return at + HEADER_BYTES <= block.limit();
  }

  private int length(int at) {
    return Short.toUnsignedInt(block.getShort(at + LENGTH_AT));
  }

  private boolean isRecord(int at, int length) {
    if (at + HEADER_BYTES + length > block.limit()) {
      return false;
    }
    crc.reset();
    crc.update(block.array(), at + TYPE_AT, 1 + length);
    return Integer.rotateRight((int) crc.getValue(), 15) + CHECKSUM_MASK == block.getInt(at);
  }

  /**
   * Tells whether a record runs past the end of the file, and nothing shows its length is wrong.
   */
  private boolean isCutShort(int at) {
    int end = at + HEADER_BYTES + length(at);
    if (end <= block.limit()
        || end > BLOCK_BYTES
        || isRecord(at, block.limit() - at - HEADER_BYTES)) {
      return false;
    }
    for (int later = at + 1; hasHeader(later); later++) {
      int type = block.get(later + TYPE_AT);
      if (type > 0 && type <= LAST_FRAGMENT_TYPE && isRecord(later, length(later))) {
        return false;
      }
    }
    return true;
  }

  private boolean isZeroFrom(int at, InputStream rest) throws IOException {
    int from = at;
    do {
      for (int i = from; i < block.limit(); i++) {
        if (block.get(i) != 0) {
          return false;
        }
      }
      from = 0;
    } while (fill(rest));
    return true;
  }
}

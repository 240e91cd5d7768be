package dev.kindred.engine.rocksdb;

import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.kv.spi.Batch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Writes changes in the form that RocksDB gives a batch in its log, so that a whole commit crosses
 * into native code at once: a sequence number, a count, then tagged and length-prefixed records.
 */
final class BatchFormat {
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  private static final byte DELETION = 0x0;
  private static final byte VALUE = 0x1;
  private static final byte RANGE_DELETION = 0xF;

  private BatchFormat() {}

  static byte[] serialize(List<Batch.Change> changes) {
    long size = HEADER_BYTES;
    for (Batch.Change change : changes) {
      size +=
          1
              + sizeOf(change.key())
              + (change.action() == Batch.Action.DELETE ? 0 : sizeOf(change.operand()));
    }
    if (size > Integer.MAX_VALUE - HEADER_BYTES) {
      throw new ConstraintViolationException(
          "A commit may write at most 2 GB; split the transaction", null);
    }
    ByteBuffer out = ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(0).putInt(changes.size());
    for (Batch.Change change : changes) {
      out.put(
          switch (change.action()) {
            case PUT, REPLACE -> VALUE;
            case DELETE -> DELETION;
            case DELETE_RANGE -> RANGE_DELETION;
          });
      put(change.key(), out);
      if (change.action() != Batch.Action.DELETE) {
        put(change.operand(), out);
      }
    }
    return out.array();
  }

  private static long sizeOf(byte[] bytes) {
    return (Integer.SIZE - Integer.numberOfLeadingZeros(bytes.length | 1) + 6) / 7
        + (long) bytes.length;
  }

  private static void put(byte[] bytes, ByteBuffer out) {
    int length = bytes.length;
    for (; length >= 0x80; length >>>= 7) {
      out.put((byte) (length | 0x80));
    }
    out.put((byte) length).put(bytes);
  }
}

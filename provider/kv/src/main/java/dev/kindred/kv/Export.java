package dev.kindred.kv;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import dev.kindred.kv.spi.ByteStore;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * All the rows of a byte store as a stream: the format version, each key and value after its
 * length, and then an empty key.
 */
final class Export {
  private static final long BATCH_BYTES = 4L << 20;

  private Export() {}

  static void write(ByteSnapshot snapshot, OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.writeInt(StorageFormat.VERSION);
    try (ByteCursor rows = Tables.cursor(snapshot, Bytes.EMPTY)) {
      for (byte[] key = rows.next(); key != null; key = rows.next()) {
        writeSized(key, out);
        writeSized(rows.value(), out);
      }
    }
    writeSized(Bytes.EMPTY, out);
  }

  /** Fills a store that holds no data, which is marked as unfinished until the last row is in. */
  static void restore(InputStream stream, ByteStore store) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    StorageFormat.requireSupported(in.readInt(), "The backup");
    if (store.get(Tables.RESTORING) != null) {
      store.write(
          new Batch()
              .deleteRange(Bytes.EMPTY, Tables.RESTORING)
              .deleteRange(Bytes.justAfter(Tables.RESTORING), Bytes.afterAll(Bytes.EMPTY)));
    } else if (holdsData(store)) {
      throw new ConfigurationException(
          "The store holds data, and a restore overwrites nothing; name a new store");
    }
    store.write(new Batch().put(Tables.RESTORING, Bytes.EMPTY));
    store.sync();
    Batch batch = new Batch();
    for (byte[] key = readSized(in); key.length > 0; key = readSized(in)) {
      if (batch.put(key, readSized(in)).heapBytes() >= BATCH_BYTES) {
        store.write(batch);
        batch = new Batch();
      }
    }
    store.write(batch.delete(Tables.RESTORING));
    store.sync();
  }

  static void requireNoUnfinishedRestore(ByteStore store) {
    if (store.get(Tables.RESTORING) != null) {
      throw new CorruptionException(
          "A restore into this store did not finish; restore the backup into it again", null, null);
    }
  }

  private static boolean holdsData(ByteStore store) {
    try (ByteSnapshot snapshot = store.snapshot();
        ByteCursor rows = Tables.cursor(snapshot, Bytes.EMPTY)) {
      byte[] first = rows.next();
      return first != null && (!Arrays.equals(first, Tables.FORMAT) || rows.next() != null);
    }
  }

  private static void writeSized(byte[] bytes, DataOutputStream out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readSized(DataInputStream in) throws IOException {
    int length = in.readInt();
    byte[] bytes = in.readNBytes(Math.max(0, length));
    if (bytes.length != length) {
      throw new EOFException();
    }
    return bytes;
  }
}

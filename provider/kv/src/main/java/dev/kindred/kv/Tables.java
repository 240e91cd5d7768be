package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import dev.kindred.kv.spi.ByteStore;
import java.util.function.BiConsumer;

/** The layout of the key space, as docs/storage-format.md describes it. */
final class Tables {
  static final byte[] ENTITIES = {'E'};
  static final byte[] FORMAT = {'C', 'f'};
  static final byte[] INDEX_DEFINITIONS = {'C', 'i'};
  static final byte[] PROPERTY_NAMES = {'C', 'p'};

  static final byte[] RESTORING = {'C', 'r'};
  static final byte[] INDEXES = {'I'};
  static final byte[] KINDS = {'K'};

  private Tables() {}

  static byte[] entities(String namespace) {
    return new OrderedWriter().put(ENTITIES).string(namespace).toBytes();
  }

  static byte[] entity(Key key) {
    return new OrderedWriter().put(ENTITIES).string(key.namespace()).path(key).toBytes();
  }

  /** The prefix of a kind's rows. Roots have none, since they lie together among the entities. */
  static byte[] kind(String namespace, String kind) {
    return new OrderedWriter().put(KINDS).string(kind).string(namespace).toBytes();
  }

  static byte[] kindRow(Key key) {
    return IndexRows.of(kind(key.namespace(), key.kind()), key);
  }

  static byte[] index(long id) {
    return new OrderedWriter().put(INDEXES).integer(id).toBytes();
  }

  static byte[] index(long id, String namespace) {
    return new OrderedWriter().put(INDEXES).integer(id).string(namespace).toBytes();
  }

  static byte[] numbered(byte[] table, long id) {
    return new OrderedWriter().put(table).integer(id).toBytes();
  }

  /**
   * Returns how many bytes of a key name its table, or -1 if they are not all there. Here, each
   * index is a table, and so are the rows of each kind and the entities under the roots of each
   * kind.
   */
  static int nameLength(byte[] key) {
    if (key[0] == INDEXES[0]) {
      OrderedReader number = new OrderedReader(key, INDEXES.length);
      number.integer();
      return number.offset();
    }
    int strings = key[0] == ENTITIES[0] ? 2 : 1;
    for (int i = 1; i < key.length; i++) {
      if (key[i] == 0 && --strings == 0) {
        return i + 1;
      }
    }
    return -1;
  }

  static ByteCursor cursor(ByteSnapshot state, byte[] table) {
    return state.cursor(table, Bytes.afterAll(table), false);
  }

  /** Passes the number and value of each record of a catalog table, in order. */
  static void forEachNumbered(ByteStore store, byte[] table, BiConsumer<Long, byte[]> action) {
    try (ByteSnapshot snapshot = store.snapshot()) {
      forEachNumbered(snapshot, table, action);
    }
  }

  static void forEachNumbered(ByteSnapshot state, byte[] table, BiConsumer<Long, byte[]> action) {
    try (ByteCursor cursor = cursor(state, table)) {
      for (byte[] key = cursor.next(); key != null; key = cursor.next()) {
        action.accept(new OrderedReader(key, table.length).integer(), cursor.value());
      }
    }
  }

  /** Writes a batch that changes the catalog, and expects it to be as this JVM knows it. */
  static void writeCatalog(ByteStore store, Batch batch) {
    if (!store.write(batch)) {
      throw new UnavailableException(
          "The store's catalog was changed from outside; open the store again", null);
    }
  }
}

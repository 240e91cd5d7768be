package dev.kindred.kv;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.kv.spi.Batch;
import dev.kindred.kv.spi.ByteStore;

/** The version of the stored bytes. */
public final class StorageFormat {
  /** The version that this code reads and writes. */
  public static final int VERSION = 1;

  private StorageFormat() {}

  /** Throws {@link ConfigurationException} if a store has a later format. */
  public static void requireSupported(long version, String store) {
    if (version > VERSION) {
      throw new ConfigurationException(
          store
              + " has storage format "
              + version
              + ", but this version of Kindred knows formats up to "
              + VERSION
              + "; upgrade Kindred");
    }
  }

  /** Checks the version in the catalog, or records it in a new store. */
  static void establish(ByteStore store) {
    byte[] stored = store.get(Tables.FORMAT);
    if (stored == null) {
      Tables.writeCatalog(
          store,
          new Batch()
              .expect(Tables.FORMAT, null)
              .put(Tables.FORMAT, new OrderedWriter().integer(VERSION).toBytes()));
    } else {
      requireSupported(new OrderedReader(stored, 0).integer(), "The store");
    }
  }
}

package dev.kindred.datastore.spi;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One committed state, for one thread at a time. Any thread may close it. */
public interface Snapshot extends EntityReader, AutoCloseable {
  /** Opens a scan, which may name an index that is not ready. */
  RowSource scan(Scan scan);

  /** Returns an entity if that takes no read from storage, else null. */
  @Nullable Entity cached(Key key);

  /** Returns the least namespace with entities above the given one, or null. */
  @Nullable String namespaceAfter(String namespace);

  /** Tells whether nothing was committed between two snapshots. It may say false when unsure. */
  boolean sameStateAs(Snapshot other);

  /**
   * Returns the next entities of a kind in key order, across namespaces; fewer than the limit at
   * the end.
   */
  default List<Entity> page(String kind, @Nullable Key after, int limit) {
    List<Key> keys = new ArrayList<>();
    String namespace = after == null ? "" : after.namespace();
    Range beyond = after == null ? Range.ALL : Range.ALL.from(after, false);
    while (namespace != null && keys.size() < limit) {
      try (RowSource rows = scan(Scan.kind(namespace, kind).within(beyond).withKeysOnly())) {
        Row row;
        while (keys.size() < limit && (row = rows.next()) != null) {
          keys.add(row.key());
        }
      }
      namespace = namespaceAfter(namespace);
    }
    return require(keys);
  }

  /** Returns the entities for keys that a scan of this snapshot gave. */
  default List<Entity> require(List<Key> keys) {
    List<Entity> entities = new ArrayList<>(keys.size());
    for (Entity entity : get(keys)) {
      if (entity == null) {
        Key key = keys.get(entities.size());
        throw new CorruptionException(
            "An index lists " + key + ", which does not exist; restore a backup", key, null);
      }
      entities.add(entity);
    }
    return entities;
  }

  /** Releases the state and closes its scans. Closing again does nothing. */
  @Override
  void close();
}

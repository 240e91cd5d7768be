package dev.kindred.datastore.spi;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.Sizes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows whose entities are read together. It holds only a few megabytes, however large they are. */
public final class RowBatch {
  /** How much a batch of reads should hold before it stops. */
  public static final long ENOUGH_BYTES = 8L << 20;

  private final List<Row> rows = new ArrayList<>();
  private long bytes;

  /** Tells whether a batch of at most so many rows can take another. */
  public boolean hasRoom(long limit) {
    return rows.size() < limit && bytes < ENOUGH_BYTES;
  }

  /** Appends a row. */
  public void add(Row row) {
    rows.add(row);
    Entity entity = row.entity();
    bytes += entity == null ? 0 : Sizes.of(entity);
  }

  /**
   * Gives the first rows their entities, from the snapshot whose scan they came from.
   *
   * @return how many were read, which is at least one if any row lacked its entity
   */
  public int fetch(Snapshot snapshot) {
    List<Key> keys = new ArrayList<>(rows.size());
    for (Row row : rows) {
      if (row.entity() == null) {
        keys.add(row.key());
      }
    }
    List<@Nullable Entity> entities = snapshot.getFirst(keys, ENOUGH_BYTES);
    Iterator<@Nullable Entity> fetched = entities.iterator();
    rows.replaceAll(
        row ->
            row.entity() == null && fetched.hasNext()
                ? row.with(listed(row.key(), fetched.next()))
                : row);
    return entities.size();
  }

  /** Returns what was read for a key that a scan gave, which must exist. */
  public static Entity listed(Key key, @Nullable Entity entity) {
    if (entity == null) {
      throw new CorruptionException(
          "An index lists " + key + ", which does not exist; restore a backup", key, null);
    }
    return entity;
  }

  /** Returns the rows, in order. */
  public List<Row> rows() {
    return rows;
  }

  /** Returns the entities of the rows, up to the first that lacks its own. */
  List<Entity> entities() {
    return rows.stream().map(Row::entity).takeWhile(Objects::nonNull).toList();
  }
}

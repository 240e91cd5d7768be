package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/**
 * One row of a scan.
 *
 * @param position the values of the columns without an equality, then the key's path
 * @param key the entity's key
 * @param flags the flags of an {@link IndexRows index row}, or 0
 * @param entity the entity, if the source had it at hand
 */
public record Row(byte[] position, Key key, int flags, @Nullable Entity entity) {
  /** Returns this row with its entity. */
  public Row with(Entity entity) {
    return new Row(position, key, flags, entity);
  }
}

package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/** One row of a scan. */
public interface Row {
  /** Returns the values of the columns without an equality, then the key's path. */
  byte[] position();

  /** Returns the entity's key. */
  Key key();

  /** Returns the flags of an {@link IndexRows index row}, or 0. */
  int flags();

  /** Returns the entity, if the source had it at hand. */
  @Nullable Entity entity();

  /** Returns this row with its entity. */
  default Row with(Entity entity) {
    return new Of(position(), key(), flags(), entity);
  }

  /** A row whose parts are known. */
  record Of(byte[] position, Key key, int flags, @Nullable Entity entity) implements Row {}
}

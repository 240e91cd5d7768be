package dev.kindred.datastore.store;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link Scan}, in order. The accessors describe the row that {@link #next} reached.
 */
public interface Rows extends AutoCloseable {
  /** Moves to the next row, and tells whether there is one. */
  boolean next();

  /** Returns the key of the row's entity. */
  Key key();

  /** Returns the row's entity, fetching it and those of the next rows if need be. */
  Entity entity();

  /**
   * Returns the exact stored value of a column of an {@link Scan#index} scan, counting equality
   * columns; for a list, the element that this row stands for. It comes from the index row where
   * that keeps it, and from the entity for decimals, blobs, huge longs and offset or zoned times.
   */
  @Nullable Object value(int column);

  /**
   * Tells whether a column of this index row comes from a list, even an empty one. Only then can an
   * entity appear in more than one row of a scan, or a {@link #value} differ from the property.
   */
  boolean multiValued();

  /**
   * Returns the row's place for {@link Scan#after}, valid in any later view. Within a scan,
   * positions ascend by unsigned byte, or descend if it is reversed. Do not change the array.
   */
  byte[] position();

  /** Returns how many rows of indexes or of the key order this scan has read so far. */
  long indexRowsRead();

  /** Returns how many entities this scan has read so far. */
  long entitiesRead();

  @Override
  void close();
}

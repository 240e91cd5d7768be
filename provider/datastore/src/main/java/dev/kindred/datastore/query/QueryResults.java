package dev.kindred.datastore.query;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The results of a query, read as they are asked for, from one state of the store. They close by
 * themselves after the last one; a caller who stops earlier must close them.
 */
public interface QueryResults extends Iterator<Entity>, AutoCloseable {
  /** Returns the place after the last result that {@link #next} gave. Works after closing too. */
  Cursor cursor();

  /** Returns the plan, with the rows that each step has read so far. */
  QueryPlan plan();

  /** Returns the remaining results. */
  default List<Entity> toList() {
    List<Entity> entities = new ArrayList<>();
    forEachRemaining(entities::add);
    return entities;
  }

  /** Returns the keys of the remaining results. */
  default List<Key> keys() {
    List<Key> keys = new ArrayList<>();
    forEachRemaining(entity -> keys.add(entity.key()));
    return keys;
  }

  @Override
  void close();
}

package dev.kindred.datastore;

import dev.kindred.Key;
import dev.kindred.datastore.query.Gql;
import java.util.List;

/**
 * The writes that a {@link Datastore} and a {@link Transaction} share. On a datastore, each call is
 * one atomic commit.
 */
public interface DatastoreWriter {
  /** Stores an entity, replacing any that has its key. */
  default void put(Entity entity) {
    put(List.of(entity));
  }

  /** Stores several entities. */
  void put(List<Entity> entities);

  /** Removes an entity, if it exists. Its descendants stay. */
  default void delete(Key key) {
    delete(List.of(key));
  }

  /** Removes several entities. */
  void delete(List<Key> keys);

  /**
   * Runs a GQL {@code DELETE}, and returns how many entities it removed. Their descendants stay.
   */
  long delete(Gql gql);

  /** Returns the counter with this name. It is 0 until first changed, and then has 20 shards. */
  default DatastoreCounter counter(String name) {
    return counter(name, 20);
  }

  /** Returns the counter with this name, which grows to at least this many shards when changed. */
  DatastoreCounter counter(String name, int shards);

  /**
   * Returns the counter of an entity's {@code @ShardedCounter} field. Using it throws {@link
   * ConstraintViolationException} if the entity does not exist.
   *
   * @throws IllegalArgumentException if the property is not a counter of that kind
   */
  DatastoreCounter counter(Key owner, String property);
}

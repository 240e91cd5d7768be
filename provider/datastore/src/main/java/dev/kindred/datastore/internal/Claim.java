package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import java.util.List;

/**
 * Something that only one entity may have, kept as a root entity that names its holder. Two commits
 * that want the same thing write the same key, so they conflict on every engine.
 */
interface Claim {
  /** The one property of a claim row. */
  PropertyNames HOLDER = PropertyNames.of("key");

  /** Returns the kind of the rows. */
  String rowKind();

  /** Returns the keys of the rows that an entity holds. */
  List<Key> rowsOf(Entity entity);

  /** Tells, cheaply, whether two versions of an entity are sure to hold the same rows. */
  boolean isKept(Entity before, Entity after);

  /** Returns the error for an entity that wants a row which another holds. */
  DatastoreException taken(Entity entity);

  static Entity row(Key rowKey, Key holder) {
    return Entity.of(rowKey, HOLDER, new Object[] {holder});
  }

  static Key holder(Entity row) {
    return row.require("key", Key.class);
  }
}

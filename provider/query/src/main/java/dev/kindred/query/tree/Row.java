package dev.kindred.query.tree;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/** One entity for each variable of a query, or as much of it as the query uses. */
public interface Row {
  /** Returns the key of a variable's entity. */
  Key key(Variable variable);

  /** Returns a property of a variable's entity, or null if it is null or missing. */
  @Nullable Object value(Variable variable, String property);

  /** Returns a variable's whole entity. */
  Entity entity(Variable variable);
}

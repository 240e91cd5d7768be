package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import org.jspecify.annotations.Nullable;

/** The row of a query with one variable, whose entity was read. */
record EntityRow(Entity entity) implements Row {
  @Override
  public Key key(Variable variable) {
    return entity.key();
  }

  @Override
  public @Nullable Object value(Variable variable, String property) {
    return entity.get(property);
  }

  @Override
  public Entity entity(Variable variable) {
    return entity;
  }
}

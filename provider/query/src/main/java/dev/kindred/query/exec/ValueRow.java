package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row without its entity: some columns of an index row, or computed values. */
public final class ValueRow implements Row {
  /** The row for evaluating constants. */
  public static final Row EMPTY = new ValueRow(null, List.of(), new Object[0]);

  private final @Nullable Key key;
  private final List<String> names;
  private final @Nullable Object[] values;

  ValueRow(@Nullable Key key, List<String> names, @Nullable Object[] values) {
    this.key = key;
    this.names = names;
    this.values = values;
  }

  @Override
  public Key key(Variable variable) {
    return Objects.requireNonNull(key, "The plan reads no key here");
  }

  @Override
  public @Nullable Object value(Variable variable, String property) {
    return values[names.indexOf(property)];
  }

  @Override
  public Entity entity(Variable variable) {
    throw new IllegalStateException("The plan reads no entity here");
  }
}

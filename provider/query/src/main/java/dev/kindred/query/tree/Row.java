package dev.kindred.query.tree;

import dev.kindred.datastore.Entity;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value for each variable of a statement that is bound so far. Rows are immutable. */
public final class Row {
  private final Environment environment;
  private final @Nullable Object[] slots;

  /** Makes the row in which none of a number of variables is bound. */
  public Row(Environment environment, int variables) {
    this(environment, new Object[variables]);
  }

  private Row(Environment environment, @Nullable Object[] slots) {
    this.environment = environment;
    this.slots = slots;
  }

  /** Returns a variable's value. */
  public @Nullable Object get(Variable variable) {
    return slots[variable.slot()];
  }

  /** Returns a variable's entity, with at least the properties that the statement uses, or null. */
  public @Nullable Entity entity(Variable variable) {
    return (Entity) slots[variable.slot()];
  }

  /** Returns this row with one more variable bound. */
  public Row with(Variable variable, @Nullable Object value) {
    @Nullable Object[] extended = slots.clone();
    extended[variable.slot()] = value;
    return new Row(environment, extended);
  }

  /** Returns the values of all variables. */
  public List<@Nullable Object> values() {
    return Arrays.asList(slots);
  }

  Environment environment() {
    return environment;
  }
}

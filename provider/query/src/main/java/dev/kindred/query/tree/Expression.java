package dev.kindred.query.tree;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Values;
import dev.kindred.query.model.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node that has a stored value. */
public sealed interface Expression extends Node {
  /** Returns the type of the value. */
  default DataType type() {
    return DataType.STORED;
  }

  /**
   * Returns the value for a row.
   *
   * @param arguments the values of this run's {@link Argument} nodes
   */
  @Nullable Object evaluate(Row row, @Nullable Object[] arguments);

  /** A value that is read from a row. */
  sealed interface OfRow extends Expression {
    @Override
    default boolean isConstant() {
      return false;
    }
  }

  /** A value that is written in the query. */
  record Literal(@Nullable Object value) implements Expression {
    /** The null literal. */
    public static final Literal NULL = new Literal(null);

    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      return value;
    }

    @Override
    public String toString() {
      return value instanceof String text
          ? "'" + text.replace("'", "''") + "'"
          : String.valueOf(value);
    }
  }

  /** A value that is given for each run. */
  record Argument(int slot, String label) implements Expression {
    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      return arguments[slot];
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /** A variable's whole entity. */
  record Whole(Variable variable, DataType type) implements OfRow {
    @Override
    public Object evaluate(Row row, @Nullable Object[] arguments) {
      return row.entity(variable);
    }

    @Override
    public String toString() {
      return "entity";
    }
  }

  /** A property of a variable's entity, which is null if it is missing. */
  record Property(Variable variable, String name, DataType type) implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      return row.value(variable, name);
    }

    /** Returns the values that an index holds for this property: at least one, if only null. */
    public List<? extends @Nullable Object> indexedValues(Row row) {
      Object value = row.value(variable, name);
      if (value instanceof List<?> list) {
        return list.isEmpty() ? Collections.singletonList(null) : list;
      }
      return Collections.singletonList(value);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** The key of a variable's entity. */
  record KeyOf(Variable variable, DataType type) implements OfRow {
    @Override
    public Object evaluate(Row row, @Nullable Object[] arguments) {
      return row.key(variable);
    }

    @Override
    public String toString() {
      return "key";
    }
  }

  /**
   * The parent of a variable's key, or null if it has no parent of the given kind.
   *
   * @param belongs which children count, if the parent holds them in more than one way
   */
  record ParentOf(
      Variable variable, String kind, @Nullable Predicate<Entity> belongs, DataType type)
      implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      Key parent = row.key(variable).parent();
      boolean ofKind = parent != null && parent.kind().equals(kind);
      return ofKind && (belongs == null || belongs.test(row.entity(variable))) ? parent : null;
    }

    @Override
    public List<Expression> children() {
      return belongs == null ? List.of() : List.of(new Whole(variable, DataType.STORED));
    }

    @Override
    public String toString() {
      return "parent";
    }
  }

  /**
   * The number or name that ends a key.
   *
   * @param locators whether entities of the kind may have parents, and are found through locators
   */
  record IdOf(Expression key, String kind, BooleanSupplier locators, DataType type)
      implements Expression {
    /** Tells whether the kind has locators now. A change of that moves the catalog's epoch. */
    public boolean located() {
      return locators.getAsBoolean();
    }

    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      if (key.evaluate(row, arguments) instanceof Key found && found.kind().equals(kind)) {
        return found.hasName() ? found.name() : (Object) found.id();
      }
      return null;
    }

    /** Returns the flat key that ends in an id, or null if no key can. */
    public @Nullable Key keyFor(@Nullable Object id, String namespace) {
      if (id instanceof String name) {
        return Key.of(kind, name).inNamespace(namespace);
      } else if (id instanceof Number number && Values.compare(id, number.longValue()) == 0) {
        return Key.of(kind, number.longValue()).inNamespace(namespace);
      }
      return null;
    }

    @Override
    public List<Expression> children() {
      return List.of(key);
    }

    @Override
    public String toString() {
      return key instanceof KeyOf ? "id" : key + ".id";
    }
  }

  /**
   * The least or greatest value of a property that meets some bounds: what a list sorts by. If none
   * does, the bounds are left aside, so rows that a filter has yet to drop keep their index's
   * order.
   */
  record Extreme(Property property, boolean greatest, List<Bound> bounds) implements Expression {
    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      Object extreme = null;
      boolean found = false;
      for (Object value : property.indexedValues(row)) {
        if (Bound.allMet(bounds, value, row, arguments)
            && (!found || Values.compare(value, extreme) > 0 == greatest)) {
          extreme = value;
          found = true;
        }
      }
      return found ? extreme : new Extreme(property, greatest, List.of()).evaluate(row, arguments);
    }

    @Override
    public List<Property> children() {
      return List.of(property);
    }

    @Override
    public String toString() {
      return property.toString();
    }
  }

  /** The text that every match of a {@link LikePattern} starts with. */
  record PrefixOf(Expression pattern) implements Expression {
    @Override
    public @Nullable Object evaluate(Row row, @Nullable Object[] arguments) {
      return pattern.evaluate(row, arguments) instanceof LikePattern like ? like.prefix() : null;
    }

    @Override
    public List<Expression> children() {
      return List.of(pattern);
    }

    @Override
    public String toString() {
      return pattern instanceof Literal literal && literal.value() instanceof LikePattern like
          ? new Literal(like.prefix()).toString()
          : "the prefix of " + pattern;
    }
  }
}

package dev.kindred.query.tree;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Values;
import dev.kindred.datastore.store.CounterId;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node that has a stored value. What is read from a variable without a value is null. */
public interface Expression extends Node {
  /** Returns the value for a row. */
  @Nullable Object evaluate(Row row);

  /** Returns the values of some expressions for a row. */
  static @Nullable Object[] evaluateAll(List<? extends Expression> expressions, Row row) {
    @Nullable Object[] values = new Object[expressions.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = expressions.get(i).evaluate(row);
    }
    return values;
  }

  /** A value that is read from a variable. */
  interface OfRow extends Expression {
    /** Returns the variable. */
    Variable variable();

    @Override
    default boolean isConstant() {
      return false;
    }

    @Override
    default void addVariables(BitSet slots) {
      slots.set(variable().slot());
      Expression.super.addVariables(slots);
    }
  }

  /** A value that is written in the query. */
  record Literal(@Nullable Object value) implements Expression {
    /** The null literal. */
    public static final Literal NULL = new Literal(null);

    @Override
    public @Nullable Object evaluate(Row row) {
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
    public @Nullable Object evaluate(Row row) {
      return row.environment().argument(slot);
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /** A variable's whole value: an entity, a position or an aggregate. */
  record Whole(Variable variable) implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row) {
      return row.get(variable);
    }

    @Override
    public String toString() {
      return variable.name();
    }
  }

  /** A property of a variable's entity, which is null if it is missing. */
  record Property(Variable variable, String name) implements OfRow {
    /** Interns the name, as those of entities are, so that lookups end at the identity check. */
    public Property {
      name = name.intern();
    }

    @Override
    public @Nullable Object evaluate(Row row) {
      Entity entity = row.entity(variable);
      return entity == null ? null : entity.get(name);
    }

    /** Returns the values that an index holds for this property: at least one, if only null. */
    public List<? extends @Nullable Object> indexedValues(Row row) {
      List<? extends @Nullable Object> values = elements(row);
      return values.isEmpty() ? Collections.singletonList(null) : values;
    }

    /**
     * Returns the property as a list. A single value is one, since a field may have been widened.
     */
    public List<? extends @Nullable Object> elements(Row row) {
      Object value = evaluate(row);
      return value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
    }

    @Override
    public String toString() {
      return variable.qualify(name);
    }
  }

  /** The element of a list that is at a variable's position. */
  record Item(Property list, Variable variable) implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row) {
      List<? extends @Nullable Object> elements = list.elements(row);
      return row.get(variable) instanceof Long position && position < elements.size()
          ? elements.get(position.intValue())
          : null;
    }

    @Override
    public List<Property> children() {
      return List.of(list);
    }

    @Override
    public String toString() {
      return list + "[" + variable.name() + "]";
    }
  }

  /** One value of the result that a {@link Source.Combined} has put in a variable. */
  record Column(Variable variable, int position) implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row) {
      return ((List<?>) requireNonNull(row.get(variable))).get(position);
    }

    @Override
    public String toString() {
      return "column " + (position + 1);
    }
  }

  /** The key of a variable's entity. */
  record KeyOf(Variable variable) implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row) {
      Entity entity = row.entity(variable);
      return entity == null ? null : entity.key();
    }

    @Override
    public String toString() {
      return variable.qualify("key");
    }
  }

  /**
   * The parent of a variable's key, or null if it has no parent of the given kind.
   *
   * @param belongs which children count, if the parent holds them in more than one way
   */
  record ParentOf(Variable variable, String kind, @Nullable Predicate<Entity> belongs)
      implements OfRow {
    @Override
    public @Nullable Object evaluate(Row row) {
      Entity entity = row.entity(variable);
      Key parent = entity == null ? null : entity.key().parent();
      boolean ofKind = parent != null && parent.kind().equals(kind);
      return ofKind && (belongs == null || belongs.test(entity)) ? parent : null;
    }

    @Override
    public List<Expression> children() {
      return belongs == null ? List.of() : List.of(new Whole(variable));
    }

    @Override
    public String toString() {
      return variable.qualify("parent");
    }
  }

  /** The total of a sharded counter, or the plain value that it has yet to start from. */
  record Total(Expression owner, Property plain) implements Expression {
    /** Returns the totals that some nodes read of their row, also within subqueries. */
    public static List<Total> in(List<? extends Node> nodes) {
      Set<Total> totals = new LinkedHashSet<>();
      for (Deque<Node> pending = new ArrayDeque<>(nodes); !pending.isEmpty(); ) {
        Node node = pending.remove();
        if (node instanceof Total total) {
          totals.add(total);
        } else if (node instanceof Subquery) {
          in(node.children()).stream()
              .filter(total -> node.uses(total.plain.variable()))
              .forEach(totals::add);
        } else {
          pending.addAll(node.children());
        }
      }
      return List.copyOf(totals);
    }

    /** Returns the counter of a row, or null if the row has no owner. */
    public @Nullable CounterId counter(Row row) {
      return owner.evaluate(row) instanceof Key key ? CounterId.field(key, plain.name()) : null;
    }

    @Override
    public @Nullable Object evaluate(Row row) {
      CounterId counter = counter(row);
      if (counter == null) {
        return null;
      }
      Long total = row.environment().total(counter);
      return total != null ? total : requireNonNullElse(plain.evaluate(row), 0L);
    }

    @Override
    public List<Expression> children() {
      return List.of(owner, plain);
    }

    @Override
    public String toString() {
      return plain.toString();
    }
  }

  /**
   * The least or greatest value of a property that meets some bounds: what a list sorts by. If none
   * does, the bounds are left aside, so rows that a filter has yet to drop keep their index's
   * order.
   */
  record Extreme(Property property, boolean greatest, List<Bound> bounds) implements Expression {
    @Override
    public @Nullable Object evaluate(Row row) {
      Object extreme = null;
      boolean found = false;
      for (Object value : property.indexedValues(row)) {
        if (Bound.allMet(bounds, value, row)
            && (!found || Values.compare(value, extreme) > 0 == greatest)) {
          extreme = value;
          found = true;
        }
      }
      return found ? extreme : new Extreme(property, greatest, List.of()).evaluate(row);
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
}

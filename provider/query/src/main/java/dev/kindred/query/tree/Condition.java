package dev.kindred.query.tree;

import dev.kindred.datastore.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A node that a row meets or not. */
public sealed interface Condition extends Node {
  /** The condition that every row meets. */
  Condition ALWAYS = new And(List.of());

  /** The condition that no row meets. */
  Condition NEVER = new Or(List.of());

  /** Tests a row. */
  Truth test(Row row, @Nullable Object[] arguments);

  /** Returns the conditions that must all hold for this one to. */
  default List<Condition> conjuncts() {
    return this instanceof And and ? and.parts : List.of(this);
  }

  /** Returns the conditions of which one must hold for this one to. */
  default List<Condition> disjuncts() {
    return this instanceof Or or ? or.parts : List.of(this);
  }

  /** Returns the conjunction of some conditions, without nesting. */
  static Condition all(List<Condition> conditions) {
    List<Condition> parts = new ArrayList<>(conditions.size());
    conditions.forEach(condition -> parts.addAll(condition.conjuncts()));
    if (parts.contains(NEVER)) {
      return NEVER;
    }
    return parts.size() == 1 ? parts.get(0) : new And(parts);
  }

  /** Returns the disjunction of some conditions, without nesting. */
  static Condition any(List<Condition> conditions) {
    List<Condition> parts = new ArrayList<>(conditions.size());
    conditions.forEach(condition -> parts.addAll(condition.disjuncts()));
    if (parts.contains(ALWAYS)) {
      return ALWAYS;
    }
    return parts.size() == 1 ? parts.get(0) : new Or(parts);
  }

  /** Returns the test for null, which is never unknown. */
  static Condition isNull(Expression value) {
    return new Comparison(value, Operator.EQUAL, Expression.Literal.NULL, Logic.JAVA);
  }

  private static Truth combine(
      List<Condition> parts, Truth decisive, Row row, @Nullable Object[] arguments) {
    Truth outcome = decisive.not();
    for (Condition part : parts) {
      Truth truth = part.test(row, arguments);
      if (truth == decisive) {
        return decisive;
      } else if (truth == Truth.UNKNOWN) {
        outcome = truth;
      }
    }
    return outcome;
  }

  /** Holds if all parts do. */
  record And(List<Condition> parts) implements Condition {
    @Override
    public Truth test(Row row, @Nullable Object[] arguments) {
      return combine(parts, Truth.FALSE, row, arguments);
    }

    @Override
    public List<Condition> children() {
      return parts;
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(" and ").setEmptyValue("true");
      parts.forEach(part -> text.add(part instanceof Or ? "(" + part + ")" : part.toString()));
      return text.toString();
    }
  }

  /** Holds if any part does. */
  record Or(List<Condition> parts) implements Condition {
    @Override
    public Truth test(Row row, @Nullable Object[] arguments) {
      return combine(parts, Truth.TRUE, row, arguments);
    }

    @Override
    public List<Condition> children() {
      return parts;
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(" or ").setEmptyValue("false");
      parts.forEach(part -> text.add(part.toString()));
      return text.toString();
    }
  }

  /** Holds if its part is false, which unknown is not. */
  record Not(Condition part) implements Condition {
    @Override
    public Truth test(Row row, @Nullable Object[] arguments) {
      return part.test(row, arguments).not();
    }

    @Override
    public List<Condition> children() {
      return List.of(part);
    }

    @Override
    public String toString() {
      return "not (" + part + ")";
    }
  }

  /** Compares two single values. */
  record Comparison(Expression left, Operator operator, Expression right, Logic logic)
      implements Condition {
    @Override
    public Truth test(Row row, @Nullable Object[] arguments) {
      Object first = left.evaluate(row, arguments);
      Object second = right.evaluate(row, arguments);
      if (logic == Logic.JAVA) {
        return Truth.of(operator.holds(first, second));
      } else if (second instanceof ValueSet set) {
        return membership(first, set.values().isEmpty(), set.contains(first), set.contains(null));
      }
      return first == null || second == null
          ? Truth.UNKNOWN
          : Truth.of(operator.holds(first, second));
    }

    @Override
    public List<Expression> children() {
      return List.of(left, right);
    }

    @Override
    public String toString() {
      return left
          + " "
          + (logic == Logic.JAVA ? new Bound(operator, right) : operator + " " + right);
    }
  }

  /** Holds if a mapped collection of values has an element. */
  record MemberOf(Expression element, Expression.Property collection, Logic logic)
      implements Condition {
    @Override
    public Truth test(Row row, @Nullable Object[] arguments) {
      Object wanted = element.evaluate(row, arguments);
      Object stored = collection.evaluate(row, arguments);
      boolean empty = stored == null || stored instanceof List<?> list && list.isEmpty();
      boolean found = false;
      boolean hasNull = false;
      for (Object value : collection.indexedValues(row)) {
        found |= Values.compare(value, wanted) == 0;
        hasNull |= value == null;
      }
      return logic == Logic.JAVA
          ? Truth.of(found && !empty)
          : membership(wanted, empty, found, hasNull);
    }

    @Override
    public List<Expression> children() {
      return List.of(element, collection);
    }

    @Override
    public String toString() {
      return element + " member of " + collection;
    }
  }

  private static Truth membership(
      @Nullable Object wanted, boolean empty, boolean found, boolean hasNull) {
    if (empty) {
      return Truth.FALSE;
    }
    return wanted == null || hasNull && !found ? Truth.UNKNOWN : Truth.of(found);
  }

  /** Holds if one single value of a property meets all bounds, which are constant. */
  record AnyValue(Expression.Property property, List<Bound> bounds) implements Condition {
    @Override
    public Truth test(Row row, @Nullable Object[] arguments) {
      for (Object value : property.indexedValues(row)) {
        if (Bound.allMet(bounds, value, row, arguments)) {
          return Truth.TRUE;
        }
      }
      return Truth.FALSE;
    }

    @Override
    public List<Expression.Property> children() {
      return List.of(property);
    }

    @Override
    public String toString() {
      return Bound.describe(property, bounds);
    }
  }
}

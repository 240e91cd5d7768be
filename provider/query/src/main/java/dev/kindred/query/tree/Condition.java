package dev.kindred.query.tree;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node that a row meets or not. */
public sealed interface Condition extends Node {
  /** The condition that every row meets. */
  Condition ALWAYS = new And(List.of());

  /** The condition that no row meets. */
  Condition NEVER = new Or(List.of());

  /** Tests a row. */
  Truth test(Row row);

  /** Tells whether a row matches, which one for which the condition is unknown does not. */
  default boolean holds(Row row) {
    return test(row) == Truth.TRUE;
  }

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

  /** Returns the test that a value is not null. */
  static Condition isNotNull(Expression value) {
    return new Comparison(value, Operator.NOT_EQUAL, Expression.Literal.NULL, Logic.JAVA);
  }

  /** Returns the test that two values are equal and not null. */
  static Condition equal(Expression left, Expression right) {
    return new Comparison(left, Operator.EQUAL, right, Logic.THREE_VALUED);
  }

  private static Truth combine(List<Condition> parts, Truth decisive, Row row) {
    Truth outcome = decisive.not();
    for (Condition part : parts) {
      Truth truth = part.test(row);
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
    public Truth test(Row row) {
      return combine(parts, Truth.FALSE, row);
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
    public Truth test(Row row) {
      return combine(parts, Truth.TRUE, row);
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
    public Truth test(Row row) {
      return part.test(row).not();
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
    public Truth test(Row row) {
      Object first = left.evaluate(row);
      Object second = right.evaluate(row);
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

  /** Holds if a list has an element. */
  record MemberOf(Expression element, Expression.Property collection, Logic logic)
      implements Condition {
    @Override
    public Truth test(Row row) {
      Object wanted = element.evaluate(row);
      List<? extends @Nullable Object> values = collection.elements(row);
      boolean found = false;
      boolean hasNull = false;
      for (int i = 0; !found && i < values.size(); i++) {
        found = Values.compare(values.get(i), wanted) == 0;
        hasNull |= values.get(i) == null;
      }
      return logic == Logic.JAVA
          ? Truth.of(found)
          : membership(wanted, values.isEmpty(), found, hasNull);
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

  /** Holds if a subquery has a result. */
  record Exists(Subquery subquery) implements Condition {
    @Override
    public Truth test(Row row) {
      return Truth.of(Boolean.TRUE.equals(subquery.evaluate(row)));
    }

    @Override
    public List<Subquery> children() {
      return List.of(subquery);
    }

    @Override
    public String toString() {
      return "exists " + subquery;
    }
  }

  /** Holds if a comparison does with any value of a subquery. */
  record Any(Expression left, Operator operator, Subquery values) implements Condition {
    @Override
    public Truth test(Row row) {
      Object value = left.evaluate(row);
      ValueSet set = (ValueSet) requireNonNull(values.evaluate(row));
      return membership(
          value,
          set.values().isEmpty(),
          value != null && set.anyMeets(value, operator),
          set.contains(null));
    }

    @Override
    public List<Expression> children() {
      return List.of(left, values);
    }

    @Override
    public String toString() {
      return left + " " + operator + " any " + values;
    }
  }

  /** Holds if a tuple is among those of a subquery. A null part is unknown, and equals nothing. */
  record AmongTuples(Computed.ListOf tuple, Subquery tuples) implements Condition {
    @Override
    public Truth test(Row row) {
      return ((ValueSet) requireNonNull(tuples.evaluate(row)))
          .containsTuple((List<?>) tuple.evaluate(row));
    }

    @Override
    public List<Expression> children() {
      return List.of(tuple, tuples);
    }

    @Override
    public String toString() {
      return tuple + " in " + tuples;
    }
  }

  private static Truth membership(
      @Nullable Object wanted, boolean empty, boolean found, boolean hasNull) {
    if (empty) {
      return Truth.FALSE;
    }
    return wanted == null || hasNull && !found ? Truth.UNKNOWN : Truth.of(found);
  }

  /** Holds if one single value of a property meets all bounds, which do not use its variable. */
  record AnyValue(Expression.Property property, List<Bound> bounds) implements Condition {
    @Override
    public Truth test(Row row) {
      for (Object value : property.indexedValues(row)) {
        if (Bound.allMet(bounds, value, row)) {
          return Truth.TRUE;
        }
      }
      return Truth.FALSE;
    }

    @Override
    public List<Expression> children() {
      return Stream.concat(Stream.of(property), bounds.stream().map(Bound::operand)).toList();
    }

    @Override
    public String toString() {
      return Bound.describe(property, bounds);
    }
  }
}

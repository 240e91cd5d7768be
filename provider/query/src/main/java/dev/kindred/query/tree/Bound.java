package dev.kindred.query.tree;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a value must meet: an operator and its right side. */
public record Bound(Operator operator, Expression operand) {
  static boolean allMet(List<Bound> bounds, @Nullable Object value, Row row) {
    for (Bound bound : bounds) {
      if (!bound.operator.holds(value, bound.operand.evaluate(row))) {
        return false;
      }
    }
    return true;
  }

  /** Prints some bounds as conditions on one subject. */
  public static String describe(Object subject, List<Bound> bounds) {
    return bounds.stream().map(bound -> subject + " " + bound).collect(Collectors.joining(" and "));
  }

  @Override
  public String toString() {
    if (operand.equals(Expression.Literal.NULL) && operator == Operator.EQUAL) {
      return "is null";
    } else if (operand.equals(Expression.Literal.NULL) && operator == Operator.NOT_EQUAL) {
      return "is not null";
    }
    return operator + " " + operand;
  }
}

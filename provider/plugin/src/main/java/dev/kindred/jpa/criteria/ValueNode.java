package dev.kindred.jpa.criteria;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.function.Casts;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Java value, which is lifted out of the statement unless it can decide the plan. */
final class ValueNode<X> extends ExpressionNode<X> {
  final @Nullable Object value;

  ValueNode(@Nullable Object value) {
    super(
        value == null
            ? Object.class
            : value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
    this.value = value;
  }

  /** Returns an expression as it is, and a value as an expression. */
  static ExpressionNode<?> operand(@Nullable Object given) {
    return given instanceof Expression<?> expression ? of(expression) : new ValueNode<>(given);
  }

  /** Like {@link #operand(Object)}, for what is compared with or assigned to an expression. */
  static ExpressionNode<?> operand(@Nullable Object given, Expression<?> counterpart) {
    return operand(given instanceof String text ? read(text, of(counterpart).javaType) : given);
  }

  /** Like Hibernate, we take the text of a number for that number, as search forms supply it. */
  private static Object read(String text, Class<?> type) {
    if (!Casts.isNumeric(type)) {
      return text;
    }
    try {
      return new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "A text that is no number stands where a " + type.getSimpleName() + " is needed.", e);
    }
  }

  /** Tells whether the value stays in the statement. */
  boolean isConstant() {
    return value == null || value instanceof Boolean || value instanceof Class;
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    if (value instanceof Collection<?> many) {
      return writer.lift(
          many instanceof Set ? new LinkedHashSet<>(many) : new ArrayList<>(many), Object.class);
    }
    return isConstant() ? new Syntax.Constant(value) : writer.lift(requireNonNull(value), javaType);
  }
}

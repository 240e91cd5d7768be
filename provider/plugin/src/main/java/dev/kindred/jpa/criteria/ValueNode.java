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

  /**
   * Like {@link #operand(Object)}, for what is compared with or assigned to an expression. Search
   * forms supply values in other types, so like Hibernate we exchange numbers and their texts. An
   * enum constant may be given by its name or ordinal, as in JPQL.
   */
  static ExpressionNode<?> operand(@Nullable Object given, Expression<?> counterpart) {
    Class<?> type = of(counterpart).javaType;
    if (type.isEnum() && (given instanceof String || given instanceof Integer)) {
      return of(Operation.of(type, writer -> new Syntax.Constant(given)));
    } else if (given instanceof String text && Casts.isNumeric(type)) {
      return new ValueNode<>(number(text, type));
    }
    return operand(
        given instanceof Number && type == String.class ? Casts.convert(given, type) : given);
  }

  private static BigDecimal number(String text, Class<?> type) {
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

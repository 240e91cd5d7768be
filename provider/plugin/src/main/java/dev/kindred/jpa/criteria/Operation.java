package dev.kindred.jpa.criteria;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expression that is computed from others, and does not change once it is made. */
final class Operation<X> extends ExpressionNode<X> {
  private static final List<Class<?>> BY_WIDTH =
      List.of(
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          BigInteger.class,
          BigDecimal.class,
          Float.class,
          Double.class);

  /**
   * JPQL widens these in sums and arithmetic, where the signatures of the Criteria API keep them.
   */
  private static final Set<Class<?>> NARROW =
      Set.of(Byte.class, Short.class, Integer.class, Float.class);

  private final Function<StatementWriter, Syntax> writing;
  private final boolean convertsResult;

  private Operation(
      Class<?> type, boolean convertsResult, Function<StatementWriter, Syntax> writing) {
    super(type);
    this.convertsResult = convertsResult;
    this.writing = writing;
  }

  /** Returns an expression whose class follows from its operands. */
  static <X> Expression<X> of(Class<?> type, Function<StatementWriter, Syntax> writing) {
    return new Operation<>(type, NARROW.contains(type), writing);
  }

  /** Returns an expression whose class the application names, and gets if it selects it. */
  static <X> Expression<X> declared(Class<?> type, Function<StatementWriter, Syntax> writing) {
    return new Operation<>(type, ScalarTypes.of(Constructors.boxed(type)) != null, writing);
  }

  /** Returns a call, of which each argument is an expression or a value. */
  static <X> Expression<X> call(ScalarFunction function, @Nullable Object... arguments) {
    List<Expression<?>> operands = new ArrayList<>();
    Class<?> numbers = null;
    for (Object argument : arguments) {
      ExpressionNode<?> operand = ValueNode.operand(argument);
      if (function.argument(operands.size()) == ScalarFunction.Argument.NUMBER) {
        numbers = numbers == null ? operand.javaType : wider(numbers, operand.javaType);
      }
      operands.add(operand);
    }
    Class<?> type = function.result() != null ? function.result() : numbers;
    return of(requireNonNull(type), writer -> new Syntax.Call(function, writer.writeAll(operands)));
  }

  static <X> Expression<X> aggregate(
      Class<?> type, Aggregator function, boolean distinct, Expression<?> argument) {
    return of(type, writer -> new Syntax.Aggregate(function, distinct, writer.write(argument)));
  }

  static <X> Expression<X> aspect(Class<?> type, Syntax.Aspect aspect, Expression<?> subject) {
    return of(type, writer -> new Syntax.AspectOf(aspect, writer.write(subject)));
  }

  /** Returns the class that holds the values of two others. */
  static Class<?> wider(Class<?> one, Class<?> other) {
    if (BY_WIDTH.contains(one) && BY_WIDTH.contains(other)) {
      return BY_WIDTH.indexOf(one) < BY_WIDTH.indexOf(other) ? other : one;
    }
    Class<?> common = one;
    while (common != null && !common.isAssignableFrom(other)) {
      common = common.getSuperclass();
    }
    return requireNonNullElse(common, Object.class);
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    return writing.apply(writer);
  }

  @Override
  Syntax selected(StatementWriter writer) {
    return convertsResult ? new Syntax.Cast(writer.write(this), javaType) : writer.write(this);
  }
}

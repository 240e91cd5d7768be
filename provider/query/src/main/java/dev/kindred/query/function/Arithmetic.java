package dev.kindred.query.function;

import static dev.kindred.query.function.ScalarFunction.real;

import dev.kindred.datastore.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Computes in the widest form among the operands: whole, then decimal, then binary. */
final class Arithmetic {
  /** Rounding to more places than this would only spend memory. */
  private static final int MOST_PLACES = 1_000;

  private Arithmetic() {}

  static Object add(Object[] values) {
    return apply(values, Math::addExact, BigDecimal::add, Double::sum);
  }

  static Object subtract(Object[] values) {
    return apply(values, Math::subtractExact, BigDecimal::subtract, (a, b) -> a - b);
  }

  static Object multiply(Object[] values) {
    return apply(values, Math::multiplyExact, BigDecimal::multiply, (a, b) -> a * b);
  }

  static Object divide(Object[] values) {
    requireDivisor(values[1]);
    return apply(
        values,
        (a, b) -> b == -1 ? Math.negateExact(a) : a / b,
        (a, b) -> a.divide(b, MathContext.DECIMAL128),
        (a, b) -> a / b);
  }

  static Object remainder(Object[] values) {
    requireDivisor(values[1]);
    return apply(values, (a, b) -> a % b, BigDecimal::remainder, (a, b) -> a % b);
  }

  static Object negate(Object[] values) {
    return subtract(new Object[] {0L, values[0]});
  }

  static Object absolute(Object[] values) {
    return Values.compare(values[0], 0L) < 0 ? negate(values) : values[0];
  }

  static Object round(Object number, long places, RoundingMode mode) {
    int scale = (int) Math.max(-MOST_PLACES, Math.min(places, MOST_PLACES));
    if (number instanceof Double binary) {
      return Double.isFinite(binary)
          ? BigDecimal.valueOf(binary).setScale(scale, mode).doubleValue()
          : binary;
    } else if (number instanceof Long whole) {
      return scale >= 0 ? whole : BigDecimal.valueOf(whole).setScale(scale, mode).longValueExact();
    }
    return ((BigDecimal) number).setScale(scale, mode).setScale(Math.max(scale, 0), mode);
  }

  private static void requireDivisor(Object divisor) {
    if (Values.compare(divisor, 0L) == 0) {
      throw new ArithmeticException("division by zero");
    }
  }

  private static Object apply(
      Object[] values,
      LongBinaryOperator whole,
      BinaryOperator<BigDecimal> decimal,
      DoubleBinaryOperator binary) {
    if (values[0] instanceof Long a && values[1] instanceof Long b) {
      return whole.applyAsLong(a, b);
    } else if (values[0] instanceof Double || values[1] instanceof Double) {
      return binary.applyAsDouble(real(values[0]), real(values[1]));
    }
    return decimal.apply(Values.exact((Number) values[0]), Values.exact((Number) values[1]));
  }
}

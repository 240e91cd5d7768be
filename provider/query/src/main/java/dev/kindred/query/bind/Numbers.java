package dev.kindred.query.bind;

import dev.kindred.datastore.Values;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Casts;
import dev.kindred.query.model.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compares numbers of different types as the decimals that they print as, so that a float field of
 * {@code 0.1f} equals the literal {@code 0.1}, and an int field is never rounded to.
 */
final class Numbers {

  private static final Map<Class<?>, Function<BigDecimal, Number>> CONVERSIONS =
      Map.of(
          Byte.class, BigDecimal::byteValue,
          Short.class, BigDecimal::shortValue,
          Integer.class, BigDecimal::intValue,
          Long.class, BigDecimal::longValue,
          Float.class, decimal -> Float.valueOf(decimal.toString()),
          Double.class, decimal -> Double.valueOf(decimal.toString()),
          BigInteger.class, BigDecimal::toBigInteger,
          BigDecimal.class, decimal -> decimal);

  private Numbers() {}

  /** Returns a number as a decimal, or as a Double if it is not finite. */
  static Number asPrinted(Number number) {
    boolean binary = number instanceof Double || number instanceof Float;
    return binary && !Double.isFinite(number.doubleValue())
        ? (Number) number.doubleValue()
        : new BigDecimal(number.toString());
  }

  /** Returns the stored operand for a number of another class than the type's. */
  static @Nullable Object stored(Number number, DataType type) {
    if (number instanceof Integer && type.javaClass() == Long.class) {
      return type.toStored(number.longValue());
    } else if (type == Types.EXACT_DOUBLE) {
      return asPrinted(number);
    } else if (type.javaClass() == Float.class
        && number instanceof Double wide
        && wide == wide.floatValue()) {
      return type.toStored(wide.floatValue());
    }
    Number printed = asPrinted(number);
    Number operand = printed;
    if (printed instanceof BigDecimal decimal && Casts.isExpandable(decimal)) {
      Number nearest = Objects.requireNonNull(CONVERSIONS.get(type.javaClass())).apply(decimal);
      int side = Values.compare(decimal, asPrinted(nearest));
      if (side == 0) {
        return type.toStored(nearest);
      } else if ((nearest instanceof Float || nearest instanceof Double)
          && Double.isFinite(nearest.doubleValue())) {
        operand = beside(nearest.doubleValue(), side);
      }
    }
    if (type.isConverted()) {
      throw new InvalidQueryException(
          "The field's converter takes a %s, which %s is not"
              .formatted(type.javaClass().getSimpleName(), number));
    }
    return operand;
  }

  /** Returns a number between a double and its neighbour on one side. */
  private static BigDecimal beside(double value, int side) {
    BigDecimal step = new BigDecimal(Math.ulp(value)).divide(BigDecimal.valueOf(4L * side));
    return new BigDecimal(value).add(step);
  }
}

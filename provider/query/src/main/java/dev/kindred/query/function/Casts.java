package dev.kindred.query.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** Converts Java values between basic types, as SQL's CAST does. */
public final class Casts {
  /** Numbers with a larger exponent are not expanded, which could take any amount of memory. */
  public static final int LARGEST_EXPANDED_SCALE = 1_000;

  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private static final Map<Class<?>, Function<BigDecimal, Number>> WHOLE =
      Map.of(
          Byte.class, BigDecimal::byteValueExact,
          Short.class, BigDecimal::shortValueExact,
          Integer.class, BigDecimal::intValueExact,
          Long.class, BigDecimal::longValueExact,
          BigInteger.class, BigDecimal::toBigIntegerExact);

  private Casts() {}

  /** Tells whether a class is one of Java's numbers. */
  public static boolean isNumeric(Class<?> type) {
    return isWhole(type) || type == Double.class || type == Float.class || type == BigDecimal.class;
  }

  /** Tells whether a class is one of Java's whole numbers. */
  public static boolean isWhole(Class<?> type) {
    return WHOLE.containsKey(type);
  }

  /** Tells whether values of one class can be converted to another. */
  public static boolean isPossible(Class<?> from, Class<?> to) {
    if (from == Object.class || to == String.class || to.isAssignableFrom(from)) {
      return true;
    } else if (isNumeric(to) || to == Boolean.class) {
      return Number.class.isAssignableFrom(from)
          || from == String.class
          || from == Boolean.class
          || from.isEnum();
    }
    return from == String.class
        ? to == Character.class || to == UUID.class || Times.isTemporal(to)
        : Times.isTemporal(from) && Times.isTemporal(to);
  }

  /**
   * Returns a value as one of a class. A fraction is rounded half up to a whole number.
   *
   * @throws RuntimeException if the class cannot hold it
   */
  public static Object convert(Object value, Class<?> type) {
    if (type.isInstance(value)) {
      return value;
    } else if (type == String.class) {
      return text(value);
    } else if (isNumeric(type)) {
      return number(value, type);
    } else if (type == Boolean.class) {
      return truth(value);
    } else if (type == Character.class && value instanceof String text && text.length() == 1) {
      return text.charAt(0);
    } else if (type == UUID.class && value instanceof String text) {
      return UUID.fromString(text);
    }
    Object time = Times.cast(value instanceof String text ? parseTime(text.strip()) : value, type);
    if (time == null) {
      throw new IllegalArgumentException(
          "a %s is no %s".formatted(value.getClass().getSimpleName(), type.getSimpleName()));
    }
    return time;
  }

  static String text(Object value) {
    if (value instanceof BigDecimal decimal && isExpandable(decimal)) {
      return decimal.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return TIMESTAMP.format(time);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof char[] characters) {
      return new String(characters);
    }
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }

  /** Tells whether a decimal can be written out without an exponent. */
  public static boolean isExpandable(BigDecimal decimal) {
    return Math.abs((long) decimal.scale()) <= LARGEST_EXPANDED_SCALE;
  }

  private static Number number(Object value, Class<?> type) {
    if (value instanceof Enum<?> constant) {
      return number(constant.ordinal(), type);
    } else if (value instanceof Boolean truth) {
      return number(truth ? 1 : 0, type);
    } else if (type == Double.class) {
      return value instanceof Number number
          ? number.doubleValue()
          : Double.parseDouble(value.toString());
    } else if (type == Float.class) {
      return value instanceof Number number
          ? number.floatValue()
          : Float.parseFloat(value.toString());
    }
    BigDecimal decimal = new BigDecimal(value.toString().strip());
    if (!isExpandable(decimal)) {
      throw new ArithmeticException("the exponent is too large");
    }
    Function<BigDecimal, Number> whole = WHOLE.get(type);
    return whole == null ? decimal : whole.apply(decimal.setScale(0, RoundingMode.HALF_UP));
  }

  private static boolean truth(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    return switch (text(value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "y" -> true;
      case "false", "f", "n" -> false;
      default -> throw new IllegalArgumentException("the text is neither true nor false");
    };
  }

  private static Object parseTime(String text) {
    if (!text.contains(":")) {
      return LocalDate.parse(text);
    }
    return text.contains("-") ? LocalDateTime.parse(text.replace(' ', 'T')) : LocalTime.parse(text);
  }
}

package dev.kindred.query.bind;

import dev.kindred.datastore.Values;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.DataType;
import java.time.Instant;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Converts literals and parameter values to what the stored values of a type are compared with. */
final class Operands {
  private Operands() {}

  /**
   * Returns the stored operand for a Java value.
   *
   * @throws InvalidQueryException if the value cannot be compared with the type
   */
  static @Nullable Object stored(@Nullable Object value, DataType type) {
    Class<?> target = type.javaClass();
    if (value == null) {
      return null;
    } else if (target == Object.class) {
      return untyped(value);
    } else if (target.isInstance(value)) {
      return type.toStored(value);
    } else if (value instanceof Number number && Numbers.isNumeric(target)) {
      return Numbers.stored(number, type);
    } else if (value instanceof Character && target == String.class) {
      return type.toStored(value.toString());
    } else if (value instanceof String text && target == Character.class) {
      return text.length() == 1 ? type.toStored(text.charAt(0)) : text;
    }
    Object time = Times.convert(value, target);
    if (time == null) {
      throw mismatch(value.getClass(), target);
    }
    return type.toStored(time);
  }

  /** Two operands of which neither is a field only have to agree with each other. */
  private static @Nullable Object untyped(Object value) {
    if (value instanceof Number number) {
      return Numbers.asPrinted(number);
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    return Values.normalize(value instanceof Date ? Times.convert(value, Instant.class) : value);
  }

  /** Checks that the values of two fields can be compared. */
  static void checkComparable(Class<?> left, Class<?> right) {
    boolean alike =
        left.isAssignableFrom(right)
            || right.isAssignableFrom(left)
            || Numbers.isNumeric(left) && Numbers.isNumeric(right)
            || isText(left) && isText(right)
            || Times.isInstant(left) && Times.isInstant(right);
    if (!alike) {
      throw mismatch(right, left);
    }
  }

  static boolean isText(Class<?> type) {
    return type == String.class || type == Character.class;
  }

  private static InvalidQueryException mismatch(Class<?> given, Class<?> expected) {
    return new InvalidQueryException(
        "A value of type %s cannot be compared with one of type %s"
            .formatted(given.getTypeName(), expected.getTypeName()));
  }
}

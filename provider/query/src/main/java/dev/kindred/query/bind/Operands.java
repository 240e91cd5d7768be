package dev.kindred.query.bind;

import dev.kindred.datastore.Values;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Casts;
import dev.kindred.query.function.Times;
import dev.kindred.query.model.DataType;
import java.time.Instant;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Date;
import java.util.UUID;
import java.util.stream.Stream;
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
    } else if (type == DataType.ANY) {
      return untyped(value);
    } else if (target.isInstance(value)) {
      return type.toStored(value);
    } else if (value instanceof Number number && Casts.isNumeric(target)) {
      return Numbers.stored(number, type);
    } else if (Types.isText(target) && Types.isText(value.getClass())) {
      String text = (String) Casts.convert(value, String.class);
      return type.isConverted() && target == String.class ? type.toStored(text) : text;
    }
    Object time = Times.convert(value, target);
    if (time == null && type.isConverterResult(value)) {
      return Values.normalize(value);
    } else if (time == null) {
      throw mismatch(value.getClass(), target);
    }
    return type.toStored(time);
  }

  /**
   * Like {@link #stored}, for a value in the query's text, which may be written as it is stored.
   */
  static @Nullable Object literal(@Nullable Object value, DataType type) {
    Class<?> target = type.javaClass();
    if (value == null || target.isInstance(value)) {
      return stored(value, type);
    } else if (value instanceof Character) {
      return literal(value.toString(), type);
    } else if (target.isEnum()
        && value instanceof String name
        && (!type.isConverted() || findConstant(name, target) != null)) {
      return type.toStored(constant(name, target));
    } else if (target.isEnum()
        && !type.isConverted()
        && value instanceof Integer ordinal
        && ordinal >= 0
        && ordinal < target.getEnumConstants().length) {
      return type.toStored(target.getEnumConstants()[ordinal]);
    } else if (type.isConverted()
        && (value instanceof String || value instanceof Number && !Casts.isNumeric(target))) {
      return Values.normalize(value);
    } else if (value instanceof String && (Times.isTemporal(target) || target == UUID.class)) {
      return type.toStored(Casts.convert(value, target));
    }
    return stored(value, type);
  }

  /** Returns an enum constant by its name, with or without its class. */
  static Object constant(String name, Class<?> type) {
    Object constant = findConstant(name, type);
    if (constant == null) {
      throw InvalidQueryException.unknown(
          "constant of " + type.getName(),
          name,
          Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList());
    }
    return constant;
  }

  private static @Nullable Object findConstant(String name, Class<?> type) {
    for (Object constant : type.getEnumConstants()) {
      String qualified = "." + type.getName() + "." + ((Enum<?>) constant).name();
      if (qualified.replace('$', '.').endsWith("." + name.replace('$', '.'))) {
        return constant;
      }
    }
    return null;
  }

  /** Two operands of which neither has a type only have to agree with each other. */
  private static @Nullable Object untyped(Object value) {
    if (value instanceof Number) {
      return Types.NUMBER.toStored(value);
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    return Values.normalize(
        value instanceof Date || value instanceof Calendar
            ? Times.cast(value, value instanceof java.sql.Time ? LocalTime.class : Instant.class)
            : value);
  }

  static InvalidQueryException mismatch(Class<?> given, Class<?> expected) {
    return new InvalidQueryException(
        "A value of type %s cannot be compared with one of type %s"
            .formatted(given.getTypeName(), expected.getTypeName()));
  }
}

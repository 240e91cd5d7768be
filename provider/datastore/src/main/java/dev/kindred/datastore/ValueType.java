package dev.kindred.datastore;

import dev.kindred.Key;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types of property values, in the order in which they sort. */
public enum ValueType {
  NULL(0),
  BOOLEAN(1),
  LONG(2),
  DOUBLE(2),
  DECIMAL(2),
  STRING(3),
  BLOB(4),
  KEY(5),
  UUID(6),
  LOCAL_DATE(7),
  LOCAL_TIME(8),
  LOCAL_DATE_TIME(9),
  OFFSET_TIME(10),
  INSTANT(11),
  OFFSET_DATE_TIME(11),
  ZONED_DATE_TIME(11),
  DURATION(12),
  LIST(13);

  private final int family;

  ValueType(int family) {
    this.family = family;
  }

  /**
   * Returns the rank of this type's family. Types of one family (the numbers; the points in time)
   * compare by value, and families compare by rank. Ranks are part of the storage format.
   */
  public int family() {
    return family;
  }

  /** Returns the type of a stored value, or throws IllegalArgumentException if it is not one. */
  public static ValueType of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof String) {
      return STRING;
    } else if (value instanceof Long) {
      return LONG;
    } else if (value instanceof Double) {
      return DOUBLE;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof Key) {
      return KEY;
    } else if (value instanceof BigDecimal) {
      return DECIMAL;
    } else if (value instanceof Blob) {
      return BLOB;
    } else if (value instanceof java.util.UUID) {
      return UUID;
    }
    return ofTimeOrList(value);
  }

  private static ValueType ofTimeOrList(Object value) {
    if (value instanceof Instant) {
      return INSTANT;
    } else if (value instanceof LocalDate) {
      return LOCAL_DATE;
    } else if (value instanceof LocalDateTime) {
      return LOCAL_DATE_TIME;
    } else if (value instanceof LocalTime) {
      return LOCAL_TIME;
    } else if (value instanceof OffsetDateTime) {
      return OFFSET_DATE_TIME;
    } else if (value instanceof ZonedDateTime) {
      return ZONED_DATE_TIME;
    } else if (value instanceof OffsetTime) {
      return OFFSET_TIME;
    } else if (value instanceof Duration) {
      return DURATION;
    } else if (value instanceof List) {
      return LIST;
    }
    throw new IllegalArgumentException(
        value.getClass().getName()
            + " cannot be stored; use a boolean, number, string, byte array, Key, UUID,"
            + " java.time value or a list of those");
  }
}

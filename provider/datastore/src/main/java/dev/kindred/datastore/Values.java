package dev.kindred.datastore;

import dev.kindred.Key;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Conversion to stored values, and the one order that indexes and queries share. */
public final class Values {
  private static final long NANOS_PER_SECOND = 1_000_000_000L;
  private static final long EXACT_DOUBLE_LIMIT = 1L << 53;

  private Values() {}

  /**
   * Returns the stored form of a value. Integers widen to Long, Float to Double, BigInteger to
   * BigDecimal and Character to String; a byte array becomes a {@link Blob} and a list is copied.
   *
   * @throws IllegalArgumentException if the type is not supported, or a list holds a list
   */
  public static @Nullable Object normalize(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof Long) {
      return value;
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Float number) {
      return number.doubleValue();
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof Character) {
      return value.toString();
    } else if (value instanceof byte[] bytes) {
      return Blob.of(bytes);
    }
    return ValueType.of(value) == ValueType.LIST ? normalizeAll((List<?>) value) : value;
  }

  private static List<@Nullable Object> normalizeAll(List<?> list) {
    List<@Nullable Object> copy = new ArrayList<>(list.size());
    for (Object element : list) {
      if (element instanceof List) {
        throw new IllegalArgumentException("A list cannot hold another list");
      }
      copy.add(normalize(element));
    }
    return Collections.unmodifiableList(copy);
  }

  /**
   * Compares two stored values. Null is first, and other families follow in {@link ValueType}
   * order. Numbers compare by exact value whatever their type, with -0.0 equal to 0 and NaN last.
   * Offset and zoned times compare by instant, strings by {@link String#compareTo}, UUIDs as their
   * text does, and lists element by element.
   */
  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    }
    ValueType type = ValueType.of(a);
    int order = Integer.compare(type.family(), ValueType.of(b).family());
    if (order != 0) {
      return order;
    }
    return switch (type) {
      case NULL -> 0;
      case BOOLEAN -> ((Boolean) a).compareTo((Boolean) b);
      case LONG, DOUBLE, DECIMAL -> compareNumbers((Number) a, (Number) b);
      case STRING -> ((String) a).compareTo((String) b);
      case BLOB -> ((Blob) a).compareTo((Blob) b);
      case KEY -> ((Key) a).compareTo((Key) b);
      case UUID -> compareUuids((UUID) a, (UUID) b);
      case LOCAL_DATE -> ((LocalDate) a).compareTo((LocalDate) b);
      case LOCAL_TIME -> ((LocalTime) a).compareTo((LocalTime) b);
      case LOCAL_DATE_TIME -> ((LocalDateTime) a).compareTo((LocalDateTime) b);
      case OFFSET_TIME -> Long.compare(utcNanos((OffsetTime) a), utcNanos((OffsetTime) b));
      case INSTANT, OFFSET_DATE_TIME, ZONED_DATE_TIME -> instant(a).compareTo(instant(b));
      case DURATION -> ((Duration) a).compareTo((Duration) b);
      case LIST -> compareLists((List<?>) a, (List<?>) b);
    };
  }

  /** Returns the point in time of an Instant, OffsetDateTime or ZonedDateTime. */
  public static Instant instant(Object time) {
    return Instant.from((java.time.temporal.TemporalAccessor) time);
  }

  /** Returns the number by which offset times sort: nanoseconds from midnight in UTC, unwrapped. */
  public static long utcNanos(OffsetTime time) {
    return time.toLocalTime().toNanoOfDay() - time.getOffset().getTotalSeconds() * NANOS_PER_SECOND;
  }

  /**
   * Tells whether a stored number is a Double, or a Long small enough to convert to one exactly.
   */
  public static boolean fitsDouble(Number number) {
    return number instanceof Double
        || number instanceof Long whole
            && whole >= -EXACT_DOUBLE_LIMIT
            && whole <= EXACT_DOUBLE_LIMIT;
  }

  /** Returns the exact value of a finite stored number. */
  public static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return number instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : new BigDecimal(number.doubleValue());
  }

  private static int compareNumbers(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    } else if (fitsDouble(a) && fitsDouble(b)) {
      // Adding zero turns -0.0 into 0.0.
      return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
    } else if (a instanceof Double x && !Double.isFinite(x)) {
      return Double.compare(x, 0);
    } else if (b instanceof Double y && !Double.isFinite(y)) {
      return Double.compare(0, y);
    }
    return exact(a).compareTo(exact(b));
  }

  private static int compareUuids(UUID a, UUID b) {
    int order = Long.compareUnsigned(a.getMostSignificantBits(), b.getMostSignificantBits());
    return order != 0
        ? order
        : Long.compareUnsigned(a.getLeastSignificantBits(), b.getLeastSignificantBits());
  }

  private static int compareLists(List<?> a, List<?> b) {
    for (int i = 0; i < a.size() && i < b.size(); i++) {
      int order = compare(a.get(i), b.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.size(), b.size());
  }
}

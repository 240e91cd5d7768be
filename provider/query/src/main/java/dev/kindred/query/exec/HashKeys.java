package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Values;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes keys for hash tables, which are equal when the stored values compare as equal. */
final class HashKeys {
  /** The bytes of a hash table's entry, beside its key and value. */
  static final int ENTRY_SIZE = 48;

  private HashKeys() {}

  static @Nullable Object of(List<Expression> values, Row row) {
    if (values.size() == 1) {
      return of(values.get(0).evaluate(row));
    }
    @Nullable Object[] keys = Expression.evaluateAll(values, row);
    for (int i = 0; i < keys.length; i++) {
      keys[i] = of(keys[i]);
    }
    return Arrays.asList(keys);
  }

  static @Nullable Object of(@Nullable Object value) {
    if (value == null || value instanceof Long || value instanceof String || value instanceof Key) {
      return value;
    } else if (value instanceof Double binary) {
      return Math.abs(binary) < 0x1p63 && binary == binary.longValue()
          ? (Object) binary.longValue()
          : binary;
    } else if (value instanceof BigDecimal decimal) {
      return ofDecimal(decimal);
    } else if (value instanceof Entity entity) {
      return entity.key();
    } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Values.instant(value);
    } else if (value instanceof OffsetTime time) {
      return List.of(OffsetTime.class, Values.utcNanos(time));
    }
    return value instanceof List<?> list ? list.stream().map(HashKeys::of).toList() : value;
  }

  private static @Nullable Object ofDecimal(BigDecimal decimal) {
    BigDecimal least = decimal.stripTrailingZeros();
    if (least.scale() <= 0
        && least.precision() - (long) least.scale() <= 19
        && least.toBigInteger().bitLength() < Long.SIZE) {
      return least.longValue();
    }
    double binary = least.doubleValue();
    return Values.compare(least, binary) == 0 ? (Object) binary : least;
  }
}

package dev.kindred.query.exec;

import dev.kindred.datastore.query.Cursor;
import dev.kindred.query.InvalidQueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where GQL's LIMIT or OFFSET points among the results: a count, a cursor, or both. */
public record Place(@Nullable Long count, @Nullable Cursor cursor) {
  /** Reads some values. A text is that of a cursor, and an empty one or null is no cursor. */
  public static Place of(List<? extends @Nullable Object> values) {
    Long count = null;
    Cursor cursor = null;
    for (Object value : values) {
      if (count == null
          && value instanceof Number number
          && number.longValue() >= 0
          && number.doubleValue() == (double) number.longValue()) {
        count = number.longValue();
      } else if (value != null && !value.equals("")) {
        if (cursor != null || !(value instanceof Cursor || value instanceof String)) {
          throw new InvalidQueryException(
              "LIMIT and OFFSET each take a whole number from 0, a cursor, or one of each");
        }
        cursor = value instanceof Cursor given ? given : Cursor.parse((String) value);
      }
    }
    return new Place(count, cursor);
  }

  /** Returns the count if there is one. */
  public long countOr(long otherwise) {
    return count == null ? otherwise : count;
  }
}

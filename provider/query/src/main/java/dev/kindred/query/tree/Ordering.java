package dev.kindred.query.tree;

import dev.kindred.datastore.Values;
import org.jspecify.annotations.Nullable;

/**
 * A value to sort by.
 *
 * @param nullsHigh whether null sorts after every value when ascending; indexes hold it before
 */
public record Ordering(Expression value, boolean descending, boolean nullsHigh) {
  /** Compares two values of this ordering's expression. */
  public int compare(@Nullable Object a, @Nullable Object b) {
    int order = Values.compare(a, b);
    return descending != (nullsHigh && (a == null || b == null)) ? -order : order;
  }

  @Override
  public String toString() {
    String nulls = descending ? " nulls first" : " nulls last";
    return value + (descending ? " desc" : "") + (nullsHigh ? nulls : "");
  }
}

package dev.kindred.datastore.store;

import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import org.jspecify.annotations.Nullable;

/**
 * An interval of stored values in the order of {@link Values#compare}, whatever the direction of
 * the column. An open end runs across all types, null included, unless {@code withinFamily} is set.
 *
 * @param lower the least value, or null for an open end
 * @param upper the greatest value, or null for an open end
 * @param withinFamily whether an open end stops where the other end's {@link ValueType#family} does
 */
public record Range(@Nullable Bound lower, @Nullable Bound upper, boolean withinFamily) {
  /** Every value. */
  public static final Range ALL = new Range(null, null, false);

  /** One end of a range. The value may be null, which is the least of all, but not a list. */
  public record Bound(@Nullable Object value, boolean inclusive) {
    /** Converts the value to its stored form. */
    public Bound {
      value = Values.normalize(value);
    }
  }

  /** Returns this range with another lower end. */
  public Range from(@Nullable Object value, boolean inclusive) {
    return new Range(new Bound(value, inclusive), upper, withinFamily);
  }

  /** Returns this range with another upper end. */
  public Range to(@Nullable Object value, boolean inclusive) {
    return new Range(lower, new Bound(value, inclusive), withinFamily);
  }

  /** Returns this range without the values of other families at its open end. */
  public Range sameFamily() {
    return new Range(lower, upper, true);
  }

  /** Returns exactly the strings that start with a prefix. */
  public static Range startingWith(String prefix) {
    Range range = ALL.from(prefix, true).sameFamily();
    for (int last = prefix.length() - 1; last >= 0; last--) {
      if (prefix.charAt(last) != Character.MAX_VALUE) {
        return range.to(prefix.substring(0, last) + (char) (prefix.charAt(last) + 1), false);
      }
    }
    return range;
  }
}

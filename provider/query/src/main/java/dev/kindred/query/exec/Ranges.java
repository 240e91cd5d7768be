package dev.kindred.query.exec;

import dev.kindred.datastore.Values;
import dev.kindred.datastore.store.Range;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the store's ranges from bounds. A null range is one that nothing lies in. */
final class Ranges {
  private Ranges() {}

  /** Returns the values that meet all of some range bounds. */
  static @Nullable Range of(List<Bound> bounds, Row outer) {
    Range range = Range.ALL;
    for (int i = 0; range != null && i < bounds.size(); i++) {
      Bound bound = bounds.get(i);
      range = restrict(range, bound.operator(), bound.operand().evaluate(outer));
    }
    return range;
  }

  /** Returns the part of a range that meets a range bound. */
  static @Nullable Range restrict(Range range, Operator operator, @Nullable Object value) {
    if (value == null || !sharesFamily(range, value)) {
      return null;
    }
    Range typed = range.sameFamily();
    if (operator != Operator.STARTS_WITH) {
      boolean upper = operator == Operator.LESS_THAN || operator == Operator.AT_MOST;
      boolean inclusive = operator == Operator.AT_MOST || operator == Operator.AT_LEAST;
      return cut(typed, upper, new Range.Bound(value, inclusive));
    }
    Range.Bound end = Range.startingWith((String) value).upper();
    Range rest = cut(typed, false, new Range.Bound(value, true));
    return rest == null || end == null ? rest : cut(rest, true, end);
  }

  /** Returns the part of a range that a scan in some direction reaches after a value. */
  static @Nullable Range after(
      Range range, boolean descending, @Nullable Object value, boolean inclusive) {
    return sharesFamily(range, value)
        ? cut(range, descending, new Range.Bound(value, inclusive))
        : null;
  }

  static boolean contains(Range range, @Nullable Object value) {
    Range rest = after(range, false, value, true);
    return rest != null && after(rest, true, value, true) != null;
  }

  private static boolean sharesFamily(Range range, @Nullable Object value) {
    Range.Bound end = range.lower() != null ? range.lower() : range.upper();
    return !range.withinFamily() || end == null || Operator.comparable(value, end.value());
  }

  private static @Nullable Range cut(Range range, boolean upper, Range.Bound bound) {
    Range.Bound from = upper ? range.lower() : tighter(range.lower(), bound, 1);
    Range.Bound to = upper ? tighter(range.upper(), bound, -1) : range.upper();
    if (from != null && to != null) {
      int order = Values.compare(from.value(), to.value());
      if (order > 0 || order == 0 && !(from.inclusive() && to.inclusive())) {
        return null;
      }
    }
    return new Range(from, to, range.withinFamily());
  }

  private static Range.Bound tighter(Range.@Nullable Bound old, Range.Bound bound, int inward) {
    if (old == null) {
      return bound;
    }
    int order = inward * Values.compare(bound.value(), old.value());
    return order > 0 || order == 0 && !bound.inclusive() ? bound : old;
  }
}

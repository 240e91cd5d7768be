package dev.kindred.query.tree;

import dev.kindred.datastore.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The right side of an IN: distinct stored values in their order, of which one may be null. */
public final class ValueSet {
  private static final int PRINTED_VALUES = 5;

  private final List<@Nullable Object> values;

  /** The tuples with a null in them. Only a set that belongs to one run is asked for these. */
  private @Nullable List<?> incomplete;

  /** Sorts the values and drops repeats. */
  public ValueSet(Collection<? extends @Nullable Object> values) {
    Set<@Nullable Object> sorted = new TreeSet<>(Values::compare);
    sorted.addAll(values);
    this.values = Collections.unmodifiableList(new ArrayList<>(sorted));
  }

  /** Returns the values. */
  public List<@Nullable Object> values() {
    return values;
  }

  /** Tells whether a value equals one of the set. */
  public boolean contains(@Nullable Object value) {
    if (value == null) {
      return !values.isEmpty() && values.get(0) == null;
    }
    return Collections.binarySearch(values, value, Values::compare) >= 0;
  }

  /** Looks for a tuple in a set of tuples. */
  Truth containsTuple(List<?> tuple) {
    boolean complete = !tuple.contains(null);
    if (complete && contains(tuple)) {
      return Truth.TRUE;
    } else if (incomplete == null) {
      incomplete =
          values.stream()
              .filter(each -> each instanceof List<?> parts && parts.contains(null))
              .toList();
    }
    return (complete ? incomplete : values)
            .stream().anyMatch(each -> each instanceof List<?> parts && mayEqual(tuple, parts))
        ? Truth.UNKNOWN
        : Truth.FALSE;
  }

  private static boolean mayEqual(List<?> one, List<?> other) {
    return IntStream.range(0, one.size())
        .allMatch(
            i ->
                one.get(i) == null
                    || other.get(i) == null
                    || Values.compare(one.get(i), other.get(i)) == 0);
  }

  /** Tells whether an equality or an ordering holds between a value and any of the set. */
  boolean anyMeets(Object value, Operator operator) {
    int first = contains(null) ? 1 : 0;
    if (first == values.size()) {
      return false;
    }
    return operator == Operator.EQUAL
        ? contains(value)
        : operator.holds(value, values.get(first))
            || operator.holds(value, values.get(values.size() - 1));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueSet that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    if (values.size() > PRINTED_VALUES) {
      return "(" + values.size() + " values)";
    }
    StringJoiner text = new StringJoiner(", ", "(", ")");
    values.forEach(value -> text.add(new Expression.Literal(value).toString()));
    return text.toString();
  }
}

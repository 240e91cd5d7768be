package dev.kindred.query.exec;

import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of some rows. */
public record RowOrder(List<Ordering> orderings) {
  /** No order at all. */
  public static final RowOrder ANY = new RowOrder(List.of());

  /** A row with its sort values, which are worked out once. */
  record Ranked(Row row, @Nullable Object[] values) {}

  /** Returns the number of values that rows sort by. */
  public int size() {
    return orderings.size();
  }

  /** Returns the values that rows sort by. */
  public List<Expression> values() {
    return orderings.stream().map(Ordering::value).toList();
  }

  Ranked rank(Row row) {
    @Nullable Object[] values = new Object[orderings.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = orderings.get(i).value().evaluate(row);
    }
    return new Ranked(row, values);
  }

  int compare(Ranked a, Ranked b) {
    return compare(a.values, b.values, orderings.size());
  }

  /** Compares by the first few sort values. */
  int compare(@Nullable Object[] a, @Nullable Object[] b, int length) {
    for (int i = 0; i < length; i++) {
      int order = orderings.get(i).compare(a[i], b[i]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  @Override
  public String toString() {
    return Node.describe(orderings);
  }
}

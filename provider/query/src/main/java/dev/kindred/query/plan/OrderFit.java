package dev.kindred.query.plan;

import dev.kindred.datastore.Index;
import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Ordering;
import java.util.ArrayList;
import java.util.List;

/**
 * How far a scan gives the demanded order.
 *
 * @param presorted by how many orderings its rows are in order
 * @param reverse whether it must run backwards for that
 * @param served the position in the order of each free column, and then the key, that has a part
 */
record OrderFit(int presorted, boolean reverse, List<Integer> served) {
  static final OrderFit NONE = new OrderFit(0, false, List.of());

  /**
   * Matches an order with the columns of a scan.
   *
   * @param applied the restrictions that the scan applies, whose single values need no sorting
   */
  static OrderFit of(RowOrder order, List<Index.Column> free, List<Restriction> applied) {
    List<Integer> served = new ArrayList<>();
    boolean reverse = false;
    int presorted = 0;
    for (; presorted < order.size(); presorted++) {
      Ordering ordering = order.orderings().get(presorted);
      if (isFixed(ordering, applied)) {
        continue;
      }
      Index.Column column = served.size() < free.size() ? free.get(served.size()) : null;
      boolean fits =
          column == null
              ? ordering.value() instanceof Expression.KeyOf
              : column.property().equals(Demand.indexedProperty(ordering))
                  && reachesSortValue(ordering, applied);
      boolean against = ordering.descending() != (column != null && column.descending());
      if (!fits || !served.isEmpty() && against != reverse) {
        break;
      }
      reverse = against;
      served.add(presorted);
    }
    return new OrderFit(presorted, reverse, served);
  }

  /** The range of one branch of an OR may leave out the value that a list sorts by. */
  private static boolean reachesSortValue(Ordering ordering, List<Restriction> applied) {
    return !(ordering.value() instanceof Expression.Extreme sortValue)
        || applied.stream()
            .filter(restriction -> restriction.subject().equals(sortValue.property()))
            .allMatch(restriction -> sortValue.bounds().containsAll(restriction.range()));
  }

  /** Tells whether all rows of one scan have the same value to sort by. */
  static boolean isFixed(Ordering ordering, List<Restriction> applied) {
    for (Restriction restriction : applied) {
      if (restriction.points() != null
          && restriction.property() != null
          && !restriction.isOnList()
          && restriction.subject().equals(ordering.value())) {
        return true;
      }
    }
    return false;
  }
}

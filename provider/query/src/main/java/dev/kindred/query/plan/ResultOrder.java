package dev.kindred.query.plan;

import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.Extreme;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.Expression.Whole;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one order of a query's results, which no index changes.
 *
 * @param chosen how many of the orderings are not there just to break ties
 * @param required false if it may be given up
 */
record ResultOrder(RowOrder order, int chosen, boolean required) {
  static final ResultOrder NONE = new ResultOrder(RowOrder.ANY, 0, false);

  /**
   * Without an ORDER BY, pages follow the first property with a range, so a scan can stop early.
   */
  static ResultOrder of(Select select, boolean distinct, Arrangement arrangement) {
    Variable only = select.grouping() == null && !distinct ? select.from().onlyKind() : null;
    boolean given = !select.orderBy().isEmpty();
    boolean byId = !given && arrangement == Arrangement.BY_ID;
    if (select.grouping() != null && select.grouping().keys().isEmpty()
        || !given && isUnordered(select, arrangement)) {
      return NONE;
    }
    Map<Expression, Ordering> orderings = new LinkedHashMap<>();
    for (Ordering ordering :
        given || byId || only == null
            ? select.orderBy()
            : rangeOrder(select.from().where(), only)) {
      add(orderings, ordering, only);
    }
    int chosen = orderings.size();
    boolean descending = chosen > 0 && orderings.values().iterator().next().descending();
    for (Expression value : tieBreakers(select, distinct)) {
      add(
          orderings,
          new Ordering(
              byId || !select.identity().contains(value) ? value : Identity.source(value),
              descending,
              false),
          only);
    }
    return new ResultOrder(new RowOrder(List.copyOf(orderings.values())), chosen, !byId);
  }

  private static boolean isUnordered(Select select, Arrangement arrangement) {
    return switch (arrangement) {
      case ANY -> true;
      case BY_ID -> select.from().isCombined();
      case PAGE -> select.grouping() == null && select.from().onlyKind() == null;
      case TOTAL -> false;
    };
  }

  private static void add(
      Map<Expression, Ordering> orderings, Ordering ordering, @Nullable Variable only) {
    // The ids of a kind without locators are the ends of root keys, and sort as those do.
    Expression value =
        ordering.value() instanceof Identity id && id.key() instanceof KeyOf && !id.located()
            ? id.key()
            : ordering.value();
    if (!value.isConstant() && (only == null || !orderings.containsKey(new KeyOf(only)))) {
      orderings.putIfAbsent(
          value, new Ordering(value, ordering.descending(), ordering.nullsHigh()));
    }
  }

  private static List<Expression> tieBreakers(Select select, boolean distinct) {
    if (!distinct) {
      return select.grouping() == null ? select.identity() : select.grouping().keys();
    }
    List<Expression> values = new ArrayList<>();
    for (Expression column : select.columns()) {
      Expression value =
          column instanceof Whole whole && whole.variable().kind() != null
              ? new KeyOf(whole.variable())
              : column;
      values.add(
          select.identity().stream()
              .filter(id -> Identity.source(id).equals(value))
              .findAny()
              .orElse(value));
    }
    return values;
  }

  private static List<Ordering> rangeOrder(Condition where, Variable variable) {
    for (List<Restriction> ranges : new Restrictions(where, variable).ranges.values()) {
      Property property = (Property) ranges.get(0).subject();
      Expression value =
          ranges.get(0).isOnList()
              ? new Extreme(property, false, Restrictions.bounds(ranges))
              : property;
      return List.of(new Ordering(value, false, false));
    }
    return List.of();
  }
}

package dev.kindred.query.plan;

import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.Extreme;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the steps above a scan want from it.
 *
 * @param variable the entities to read
 * @param order the order of the results
 * @param chosenOrderings how many of the orderings are not there just to break ties
 * @param uses the nodes that will be evaluated on the rows
 */
record Demand(Variable variable, RowOrder order, int chosenOrderings, List<Node> uses) {
  /**
   * Gives a query its one order, which no index changes: its own, or else that of the first
   * property with a range, which an index can give with an early stop. Keys break ties.
   */
  static Demand of(Select select, Condition where, boolean ordered) {
    List<Node> uses =
        new ArrayList<>(select.count() && !select.distinct() ? List.of() : select.columns());
    if (select.count() || !ordered && select.orderBy().isEmpty()) {
      return new Demand(select.from(), RowOrder.ANY, 0, uses);
    }
    List<Ordering> orderings = new ArrayList<>();
    for (Ordering ordering : select.orderBy().isEmpty() ? rangeOrder(where) : select.orderBy()) {
      if (!endsWithKey(orderings)) {
        orderings.add(byKeyIfAlike(ordering));
      }
    }
    int chosen = orderings.size();
    if (!endsWithKey(orderings)) {
      boolean descending = chosen > 0 && orderings.get(0).descending();
      orderings.add(new Ordering(new KeyOf(select.from(), DataType.STORED), descending, false));
    }
    orderings.forEach(ordering -> uses.add(ordering.value()));
    return new Demand(select.from(), new RowOrder(orderings), chosen, uses);
  }

  private static boolean endsWithKey(List<Ordering> orderings) {
    return !orderings.isEmpty() && orderings.get(orderings.size() - 1).value() instanceof KeyOf;
  }

  private static List<Ordering> rangeOrder(Condition where) {
    for (List<Restriction> ranges : new Restrictions(where).ranges.values()) {
      Property property = (Property) ranges.get(0).subject();
      Expression value =
          ranges.get(0).isOnList()
              ? new Extreme(property, false, Restrictions.bounds(ranges))
              : property;
      return List.of(new Ordering(value, false, false));
    }
    return List.of();
  }

  /** The ids of a kind without locators are the ends of root keys, and sort as those do. */
  private static Ordering byKeyIfAlike(Ordering ordering) {
    return ordering.value() instanceof Expression.IdOf id
            && id.key() instanceof KeyOf
            && !id.located()
        ? new Ordering(id.key(), ordering.descending(), false)
        : ordering;
  }

  /** Returns the property whose index rows are in an ordering's order, or null. */
  static @Nullable String indexedProperty(Ordering ordering) {
    Expression value =
        ordering.value() instanceof Extreme extreme ? extreme.property() : ordering.value();
    return value instanceof Property property && !ordering.nullsHigh() ? property.name() : null;
  }

  Demand alsoUsing(List<? extends Node> more) {
    List<Node> all = new ArrayList<>(uses);
    all.addAll(more);
    return new Demand(variable, order, chosenOrderings, all);
  }

  /** Returns the properties that are used, or null if the whole entity is. */
  @Nullable List<String> properties() {
    Set<String> properties = new LinkedHashSet<>();
    for (Deque<Node> pending = new ArrayDeque<>(uses); !pending.isEmpty(); ) {
      Node node = pending.remove();
      if (node instanceof Expression.Whole) {
        return null;
      } else if (node instanceof Property property) {
        properties.add(property.name());
      }
      pending.addAll(node.children());
    }
    return List.copyOf(properties);
  }
}

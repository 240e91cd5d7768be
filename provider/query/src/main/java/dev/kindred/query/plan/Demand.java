package dev.kindred.query.plan;

import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.Extreme;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the steps above a scan want from it.
 *
 * @param variable the entities to read
 * @param order none, or one that ends with their key
 * @param chosenOrderings how many of the orderings are not there just to break ties
 * @param sharedOrderings how many of them the order of the results starts with
 * @param resumes whether the run's cursor applies to the scan
 * @param uses the nodes that will be evaluated on the rows
 */
record Demand(
    Variable variable,
    RowOrder order,
    int chosenOrderings,
    int sharedOrderings,
    boolean resumes,
    List<Node> uses) {
  /** Returns the demand on entities that may come in any order. */
  static Demand unordered(Variable variable, List<Node> uses) {
    return new Demand(variable, RowOrder.ANY, 0, 0, false, uses);
  }

  /** Returns the demand on the first variable to be read, which gives what it can of the order. */
  static Demand leading(Variable variable, Wish wish, List<Node> uses) {
    List<Ordering> orderings = new ArrayList<>();
    KeyOf key = new KeyOf(variable);
    boolean complete = false;
    for (Ordering ordering : wish.order().order().orderings()) {
      BitSet slots = ordering.value().variables();
      if (complete || slots.cardinality() != 1 || !slots.get(variable.slot())) {
        break;
      }
      // Ids that only break ties are not worth an index.
      orderings.add(
          orderings.size() < wish.order().chosen()
              ? new Ordering(
                  Identity.asIndexed(ordering.value()), ordering.descending(), ordering.nullsHigh())
              : ordering);
      complete = ordering.value().equals(key);
    }
    int shared = orderings.size();
    if (shared > 0 && !complete) {
      orderings.add(new Ordering(key, orderings.get(0).descending(), false));
    }
    return new Demand(
        variable,
        new RowOrder(orderings),
        Math.min(shared, wish.order().chosen()),
        shared,
        wish.role() == Wish.Role.PAGE,
        uses);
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
    return new Demand(variable, order, chosenOrderings, sharedOrderings, resumes, all);
  }

  /** Returns those of some positions in the order that a cursor has values for. */
  List<Integer> inCursor(List<Integer> positions) {
    return positions.stream().filter(position -> resumes && position < sharedOrderings).toList();
  }

  /** Returns the properties that are used, or null if the whole entity is. */
  @Nullable List<String> properties() {
    Set<String> properties = new LinkedHashSet<>();
    for (Deque<Node> pending = new ArrayDeque<>(uses); !pending.isEmpty(); ) {
      Node node = pending.remove();
      if (node instanceof Expression.Whole whole && whole.variable().equals(variable)) {
        return null;
      } else if (node instanceof Property property && property.variable().equals(variable)) {
        properties.add(property.name());
      }
      pending.addAll(node.children());
    }
    return List.copyOf(properties);
  }
}

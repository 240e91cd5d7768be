package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.Tuple;
import jakarta.persistence.criteria.CompoundSelection;
import jakarta.persistence.criteria.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A tuple, an array or a constructor call, as its class decides. */
final class CompoundNode<X> extends SelectionNode<X> implements CompoundSelection<X> {
  final List<SelectionNode<?>> items = new ArrayList<>();

  CompoundNode(Class<?> type, List<? extends Selection<?>> selections) {
    super(type);
    for (Selection<?> selection : selections) {
      SelectionNode<?> item = own(selection, SelectionNode.class);
      if (item instanceof CompoundNode<?> inner && inner.isRow()) {
        throw new IllegalArgumentException(
            "A tuple or an array cannot be an item of another selection; list its items instead.");
      }
      items.add(item);
    }
  }

  /** Tells whether this is a tuple or an array, whose items are those of the query. */
  boolean isRow() {
    return javaType == Tuple.class || javaType.isArray();
  }

  void requireDistinctAliases() {
    Set<String> seen = new HashSet<>();
    for (SelectionNode<?> item : items) {
      if (item.getAlias() != null && !seen.add(item.getAlias())) {
        throw new IllegalArgumentException("The alias " + item.getAlias() + " is used twice.");
      }
    }
  }

  @Override
  Syntax selected(StatementWriter writer) {
    writer.size.enter();
    List<Statement.Item> arguments = new ArrayList<>();
    for (SelectionNode<?> item : items) {
      arguments.add(
          new Statement.Item(
              item.selected(writer), javaType == Map.class ? item.getAlias() : null));
    }
    writer.size.leave();
    return new Syntax.New(new Syntax.Constant(javaType), arguments);
  }

  @Override
  public boolean isCompoundSelection() {
    return true;
  }

  @Override
  public List<Selection<?>> getCompoundSelectionItems() {
    return new ArrayList<>(items);
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Order;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The clauses that queries and subqueries have in common. */
final class SelectClauses {
  final PathModel model;

  /** The roots, and what is correlated. */
  final List<FromNode<?, ?>> sources = new ArrayList<>();

  @Nullable Predicate where;
  @Nullable Predicate having;
  List<Expression<?>> groupBy = List.of();
  boolean distinct;

  SelectClauses(PathModel model) {
    this.model = model;
  }

  <X> Root<X> from(Class<X> entity) {
    RootNode<X> root = new RootNode<>(model, entity);
    sources.add(root);
    return root;
  }

  Set<Root<?>> roots() {
    Set<Root<?>> roots = new LinkedHashSet<>();
    for (FromNode<?, ?> source : sources) {
      if (source instanceof Root<?> root) {
        roots.add(root);
      }
    }
    return roots;
  }

  /** Returns what a query without a selection gives: its only root of a class, or else all. */
  List<FromNode<?, ?>> implied(Class<?> resultType) {
    List<FromNode<?, ?>> fitting = new ArrayList<>(sources);
    fitting.removeIf(source -> !resultType.isAssignableFrom(source.javaType));
    return fitting.size() == 1 ? fitting : sources;
  }

  Statement.Select write(
      StatementWriter writer, List<? extends SelectionNode<?>> selected, List<Order> orders) {
    List<Statement.Source> from = new ArrayList<>();
    for (FromNode<?, ?> source : sources) {
      source.addSources(writer, from);
    }
    Syntax restriction = writer.writeIfAny(where);
    List<Syntax> keys = writer.writeGroupKeys(groupBy);
    List<Statement.Item> items = new ArrayList<>();
    for (SelectionNode<?> item : selected) {
      items.add(new Statement.Item(item.selected(writer), null));
    }
    List<Statement.Order> orderBy = new ArrayList<>();
    for (Order order : orders) {
      orderBy.add(SortKey.write(order, writer));
    }
    return new Statement.Select(
        distinct,
        items,
        from,
        restriction,
        keys,
        writer.writeIfAny(having),
        new Statement.Page(orderBy, null, null));
  }
}

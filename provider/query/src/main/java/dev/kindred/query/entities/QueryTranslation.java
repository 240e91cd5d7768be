package dev.kindred.query.entities;

import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.ValueSet;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A native query as a tree and its arguments, so that queries of one shape share their plans. */
final class QueryTranslation {
  final Select select;
  final @Nullable Object[] arguments;

  final Variable variable;
  private final @Nullable KindSchema schema;
  private final Expression key;
  private final List<@Nullable Object> values = new ArrayList<>();

  QueryTranslation(Query query, Catalog catalog) {
    schema = query.kind() == null ? null : catalog.schema(query.kind());
    variable = new Variable(0, query.kind(), "entity", false);
    key = new Expression.KeyOf(variable);
    List<Condition> conditions = new ArrayList<>();
    if (query.ancestor() != null) {
      conditions.add(compare(key, new Bound(Operator.UNDER, argument(query.ancestor()))));
    }
    conditions.add(condition(query.filter()));
    Condition where = Condition.all(conditions);
    From from = new From(List.of(new Source.Entities(variable)), where);
    select =
        new Select(
            from,
            null,
            columns(query),
            false,
            order(query, where),
            List.of(key),
            null,
            null,
            query.distinctOn().size());
    arguments = values.toArray();
  }

  private Condition condition(Filter filter) {
    List<Condition> parts = new ArrayList<>();
    if (filter instanceof Filter.Or or) {
      or.parts().forEach(part -> parts.add(condition(part)));
      return Condition.any(parts);
    }
    Map<String, List<Bound>> inequalities = new HashMap<>();
    for (Filter part : filter instanceof Filter.And and ? and.parts() : List.of(filter)) {
      if (!(part instanceof Filter.Compare compare)) {
        parts.add(condition(part));
        continue;
      }
      Bound bound =
          new Bound(Operator.valueOf(compare.operator().name()), argument(compare.value()));
      List<Bound> shared = inequalities.get(compare.property());
      if (compare.property().equals(Filter.KEY)) {
        parts.add(compare(key, bound));
      } else if (isCounter(compare.property())) {
        parts.add(compare(value(compare.property()), bound));
      } else if (shared != null && !bound.operator().isEquality()) {
        shared.add(bound);
      } else {
        List<Bound> bounds = new ArrayList<>(List.of(bound));
        if (!bound.operator().isEquality()) {
          inequalities.put(compare.property(), bounds);
        }
        parts.add(new Condition.AnyValue(property(compare.property()), bounds));
      }
    }
    return Condition.all(parts);
  }

  private Condition compare(Expression single, Bound bound) {
    return new Condition.Comparison(single, bound.operator(), bound.operand(), Logic.JAVA);
  }

  private Expression argument(@Nullable Object value) {
    values.add(value instanceof List<?> list ? new ValueSet(list) : value);
    return new Expression.Argument(values.size() - 1, "?");
  }

  private boolean isCounter(String name) {
    return schema != null && schema.counters().contains(name);
  }

  /** Returns a property's value, which for a counter is its total. */
  private Expression value(String name) {
    if (schema == null || !isCounter(name)) {
      return property(name);
    }
    return new Expression.Total(
        schema.locators() ? new Identity.Flat(key, true) : key, property(name));
  }

  private Property property(String name) {
    return new Property(variable, name);
  }

  /** As in Datastore, an order on a property that has just an equality sorts by that one value. */
  private List<Ordering> order(Query query, Condition where) {
    List<Ordering> orderings = new ArrayList<>(query.orders().size());
    for (Query.Order order : withDistinct(query)) {
      List<Bound> range = new ArrayList<>();
      boolean fixed = false;
      for (Condition condition : where.conjuncts()) {
        if (condition instanceof Condition.AnyValue any
            && any.property().name().equals(order.property())) {
          for (Bound bound : any.bounds()) {
            fixed |= bound.operator() == Operator.EQUAL;
            if (bound.operator().isRange()) {
              range.add(bound);
            }
          }
        }
      }
      if (order.property().equals(Filter.KEY)) {
        orderings.add(new Ordering(key, order.descending(), false));
      } else if (isCounter(order.property())) {
        orderings.add(new Ordering(value(order.property()), order.descending(), false));
      } else if (!fixed || !range.isEmpty() || query.distinctOn().contains(order.property())) {
        Expression value =
            new Expression.Extreme(property(order.property()), order.descending(), range);
        orderings.add(new Ordering(value, order.descending(), false));
      }
    }
    return orderings;
  }

  private static List<Query.Order> withDistinct(Query query) {
    List<Query.Order> orders = new ArrayList<>(query.orders());
    List<String> unsorted = new ArrayList<>(query.distinctOn());
    for (Query.Order order : orders) {
      if (!unsorted.remove(order.property()) && !unsorted.isEmpty()) {
        throw new InvalidQueryException(
            "The distinct properties must come first in the order; put "
                + unsorted
                + " before "
                + order.property());
      }
    }
    unsorted.forEach(property -> orders.add(new Query.Order(property, false)));
    return orders;
  }

  private List<Expression> columns(Query query) {
    if (query.projection() == null) {
      return List.of(new Expression.Whole(variable));
    }
    return query.projection().stream().map(this::value).toList();
  }
}

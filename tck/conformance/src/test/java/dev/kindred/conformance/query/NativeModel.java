package dev.kindred.conformance.query;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Filter.Compare;
import dev.kindred.datastore.query.Filter.Operator;
import dev.kindred.datastore.query.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The documented meaning of a native query, worked out naively over a list of entities. */
final class NativeModel {
  private NativeModel() {}

  /** Returns all results in order, before the offset and the limit. */
  static List<Entity> matches(Query query, Collection<Entity> entities) {
    return entities.stream()
        .filter(entity -> query.kind() == null || entity.key().kind().equals(query.kind()))
        .filter(entity -> query.ancestor() == null || entity.key().startsWith(query.ancestor()))
        .filter(entity -> meets(entity, query.filter()))
        .sorted(order(query))
        .toList();
  }

  static List<Entity> results(Query query, Collection<Entity> entities) {
    return matches(query, entities).stream()
        .skip(query.offset())
        .limit(query.limit())
        .map(entity -> projected(entity, query))
        .toList();
  }

  static Entity projected(Entity entity, Query query) {
    if (query.projection() == null) {
      return entity;
    }
    Entity.Builder part = Entity.builder(entity.key());
    query.projection().forEach(name -> part.set(name, entity.get(name)));
    return part.build();
  }

  private static boolean meets(Entity entity, Filter filter) {
    if (filter instanceof Filter.Or or) {
      return or.parts().stream().anyMatch(part -> meets(entity, part));
    }
    List<Filter> parts = filter instanceof Filter.And and ? and.parts() : List.of(filter);
    for (Filter part : parts) {
      if (part instanceof Compare compare) {
        List<Compare> together =
            isEquality(compare)
                ? List.of(compare)
                : on(compare.property(), parts).filter(other -> !isEquality(other)).toList();
        if (meeting(entity, compare.property(), together).isEmpty()) {
          return false;
        }
      } else if (!meets(entity, part)) {
        return false;
      }
    }
    return true;
  }

  private static Stream<Compare> on(String property, List<Filter> parts) {
    return comparisons(parts).filter(compare -> compare.property().equals(property));
  }

  private static Stream<Compare> comparisons(List<Filter> parts) {
    return parts.stream().filter(Compare.class::isInstance).map(Compare.class::cast);
  }

  private static boolean isEquality(Compare compare) {
    return compare.operator() == Operator.EQUAL || compare.operator() == Operator.IN;
  }

  private static boolean isRange(Compare compare) {
    return !isEquality(compare) && compare.operator() != Operator.NOT_EQUAL;
  }

  private static List<Object> meeting(Entity entity, String property, List<Compare> tests) {
    Object stored = property.equals(Filter.KEY) ? entity.key() : entity.get(property);
    List<Object> values = new ArrayList<>();
    if (stored instanceof List<?> list && !list.isEmpty()) {
      values.addAll(list);
    } else {
      values.add(stored instanceof List ? null : stored);
    }
    values.removeIf(value -> !tests.stream().allMatch(test -> passes(value, test)));
    return values;
  }

  private static boolean passes(Object value, Compare test) {
    if (test.value() instanceof List<?> list) {
      return list.stream().anyMatch(each -> Values.compare(value, each) == 0);
    } else if (isRange(test)
        && ValueType.of(value).family() != ValueType.of(test.value()).family()) {
      return false;
    }
    int order = Values.compare(value, test.value());
    return switch (test.operator()) {
      case EQUAL, IN -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS_THAN -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER_THAN -> order > 0;
      case AT_LEAST -> order >= 0;
      case UNDER -> throw new IllegalArgumentException("The model takes ancestors from the query");
      case STARTS_WITH -> ((String) value).startsWith((String) test.value());
    };
  }

  static Comparator<Entity> order(Query query) {
    List<Filter> parts = ((Filter.And) query.filter()).parts();
    List<Query.Order> orders = new ArrayList<>(query.orders());
    orders.removeIf(
        order ->
            !order.property().equals(Filter.KEY)
                && on(order.property(), parts).anyMatch(test -> test.operator() == Operator.EQUAL)
                && on(order.property(), parts).noneMatch(NativeModel::isRange));
    if (orders.isEmpty()) {
      comparisons(parts)
          .filter(test -> !test.property().equals(Filter.KEY) && !isEquality(test))
          .filter(test -> on(test.property(), parts).anyMatch(NativeModel::isRange))
          .limit(1)
          .forEach(test -> orders.add(new Query.Order(test.property(), false)));
    }
    orders.add(new Query.Order(Filter.KEY, !orders.isEmpty() && orders.get(0).descending()));
    Comparator<Entity> all = (a, b) -> 0;
    for (Query.Order order : orders) {
      Comparator<Object> direction =
          order.descending() ? (a, b) -> Values.compare(b, a) : Values::compare;
      List<Compare> range = on(order.property(), parts).filter(NativeModel::isRange).toList();
      all =
          all.thenComparing(
              entity -> Collections.min(meeting(entity, order.property(), range), direction),
              direction);
    }
    return all;
  }
}

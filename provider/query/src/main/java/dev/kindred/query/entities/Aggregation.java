package dev.kindred.query.entities;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.gql.GqlStatement;
import dev.kindred.query.syntax.Syntax;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the aggregates of a GQL statement in one pass over its entities. */
final class Aggregation {
  private Aggregation() {}

  static Map<String, @Nullable Object> over(
      QueryResults results, List<GqlStatement.Aggregate> aggregates) {
    List<Aggregator.Accumulator> totals =
        aggregates.stream().map(each -> each.function().start()).toList();
    try (results) {
      results.forEachRemaining(
          entity -> {
            for (int i = 0; i < totals.size(); i++) {
              add(entity, aggregates.get(i), totals.get(i));
            }
          });
    }
    Map<String, @Nullable Object> byAlias = new LinkedHashMap<>();
    for (int i = 0; i < totals.size(); i++) {
      GqlStatement.Aggregate aggregate = aggregates.get(i);
      Object total = totals.get(i).result();
      byAlias.put(
          aggregate.alias(),
          switch (aggregate.function()) {
            case COUNT -> Math.min((Long) requireNonNull(total), aggregate.most());
            case SUM -> total == null ? (Object) 0L : total;
            default -> total;
          });
    }
    return byAlias;
  }

  /** As in Datastore, a sum and an average pass over what is not a number. */
  private static void add(
      Entity entity, GqlStatement.Aggregate aggregate, Aggregator.Accumulator total) {
    Syntax.Name property = aggregate.property();
    Object stored =
        property == null || property.name().equals(Filter.KEY)
            ? entity.key()
            : entity.get(property.name());
    boolean numeric =
        aggregate.function() == Aggregator.SUM || aggregate.function() == Aggregator.AVG;
    for (Object value : stored instanceof List<?> list ? list : Collections.singletonList(stored)) {
      if (value != null && (!numeric || value instanceof Number)) {
        total.add(value);
      }
    }
  }
}

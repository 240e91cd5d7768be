package dev.kindred.query.gql;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.exec.Place;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.LikePattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a native query of a GQL statement and the values of its bindings. */
public final class NativeGql {
  private final GqlStatement statement;
  private final Map<String, @Nullable Object> bindings;
  private final String namespace;

  /** Takes a statement, the values by their labels, and the namespace of keys that name none. */
  public NativeGql(
      GqlStatement statement, Map<String, @Nullable Object> bindings, String namespace) {
    this.statement = statement;
    this.bindings = bindings;
    this.namespace = namespace;
  }

  /** Returns the query for the entities that the statement returns, aggregates or deletes. */
  public Query query() {
    for (String label : bindings.keySet()) {
      if (!statement.parameters().contains(label)) {
        throw InvalidQueryException.unknown("binding", label, statement.parameters());
      }
    }
    Syntax.Name kind = statement.kind();
    Query query = filtered(kind == null ? Query.anyKind() : Query.kind(kind.name()));
    for (Statement.Order order : statement.page().orderBy()) {
      String property = ((Syntax.Name) order.value()).name();
      query = order.descending() ? query.orderByDescending(property) : query.orderBy(property);
    }
    query =
        query.distinctOn(
            statement.distinctOn().stream().map(Syntax.Name::name).toArray(String[]::new));
    List<Syntax.Name> projected =
        statement.aggregates().isEmpty()
            ? statement.columns().stream().map(this::unrenamed).toList()
            : statement.aggregates().stream()
                .map(GqlStatement.Aggregate::property)
                .filter(Objects::nonNull)
                .toList();
    if (!projected.isEmpty()) {
      query =
          query.project(
              projected.stream()
                  .map(Syntax.Name::name)
                  .filter(name -> !name.equals(Filter.KEY))
                  .toArray(String[]::new));
    }
    Place start = place(statement.page().offset());
    Place end = place(statement.page().limit());
    return query
        .startAt(start.cursor())
        .offset(start.countOr(0))
        .endAt(end.cursor())
        .limit(end.countOr(Long.MAX_VALUE));
  }

  private Syntax.Name unrenamed(GqlStatement.Column column) {
    if (!column.alias().equals(column.property().name())) {
      throw statement
          .places()
          .locate(
              column.property(),
              new InvalidQueryException("An entity's properties keep their names; remove AS"));
    }
    return column.property();
  }

  private Place place(@Nullable Syntax position) {
    return position == null
        ? Place.of(List.of())
        : statement
            .places()
            .at(
                position,
                () ->
                    Place.of(
                        ((Syntax.Position) position).parts().stream().map(this::value).toList()));
  }

  /** The first ancestor that all results have is the query's own, and decides its namespace. */
  private Query filtered(Query all) {
    Query query = all;
    List<Filter> others = new ArrayList<>();
    for (Filter part : new Filter.And(List.of(filter(statement.where()))).parts()) {
      if (query.ancestor() == null
          && part instanceof Filter.Compare test
          && test.operator() == Filter.Operator.UNDER) {
        query = query.ancestor((Key) requireNonNull(test.value()));
      } else {
        others.add(part);
      }
    }
    return query.filter(new Filter.And(others));
  }

  private Filter filter(Syntax condition) {
    return statement
        .places()
        .at(
            condition,
            () -> {
              if (condition instanceof Syntax.And and) {
                return new Filter.And(and.parts().stream().map(this::filter).toList());
              } else if (condition instanceof Syntax.Or or) {
                return new Filter.Or(or.parts().stream().map(this::filter).toList());
              } else if (condition instanceof Syntax.Compare test) {
                return new Filter.Compare(
                    name(test.left()),
                    Filter.Operator.valueOf(test.operator().name()),
                    value(test.right()));
              } else if (condition instanceof Syntax.Like like) {
                return like(name(like.text()), value(like.pattern()));
              } else if (condition instanceof Syntax.In in) {
                return Filter.in(name(in.value()), values(in));
              }
              Syntax.In excluded = (Syntax.In) ((Syntax.Not) condition).part();
              return new Filter.And(
                  values(excluded).stream()
                      .map(value -> Filter.ne(name(excluded.value()), value))
                      .toList());
            });
  }

  private static Filter like(String property, @Nullable Object pattern) {
    if (pattern instanceof String text) {
      String prefix = new LikePattern(text, "\\").prefix();
      if (text.equals(prefix.replaceAll("[\\\\%_]", "\\\\$0") + "%")) {
        return Filter.startsWith(property, prefix);
      }
    }
    throw InvalidQueryException.unsupported(
        "this pattern in the native API", "give LIKE a prefix followed by %");
  }

  private static String name(Syntax property) {
    return ((Syntax.Name) property).name();
  }

  private List<@Nullable Object> values(Syntax.In in) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Syntax item : in.items()) {
      Object value = value(item);
      values.addAll(value instanceof Collection<?> many ? many : Collections.singleton(value));
    }
    return values;
  }

  private @Nullable Object value(Syntax operand) {
    if (operand instanceof Syntax.Parameter parameter) {
      if (!bindings.containsKey(parameter.label())) {
        throw statement
            .places()
            .locate(operand, new InvalidQueryException("This binding has no value"));
      }
      return bindings.get(parameter.label());
    }
    Object value =
        operand instanceof Syntax.Decimal fraction
            ? (Object) fraction.value().doubleValue()
            : ((Syntax.Constant) operand).value();
    return value instanceof GqlStatement.KeyLiteral key ? key.in(namespace) : value;
  }
}

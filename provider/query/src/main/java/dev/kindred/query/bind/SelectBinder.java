package dev.kindred.query.bind;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.DataType;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Grouping;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds one query or subquery. */
record SelectBinder(Scope scope) {
  BoundSelect bind(Statement.Query query) {
    return scope.binding.part(
        query,
        () ->
            query instanceof Statement.Select select
                ? select(select)
                : compound((Statement.Compound) query));
  }

  private BoundSelect select(Statement.Select select) {
    FromBinder from = new FromBinder(scope);
    List<Term> roots = new ArrayList<>();
    for (Statement.Source source : select.from()) {
      Term term = from.bind(source);
      if (source.join() == Statement.Join.ROOT
          && (roots.isEmpty() || scope.binding.logic != Logic.JAVA)) {
        roots.add(term);
      }
    }
    Terms terms = new Terms(scope);
    if (select.where() != null) {
      Condition where = terms.condition(select.where());
      scope.conditions.add(where);
    }
    scope.allowsAggregates = true;
    List<Term> results =
        select.items().isEmpty() ? roots : new Outputs(scope).results(select.items());
    List<@Nullable String> aliases = new ArrayList<>(Collections.nCopies(results.size(), null));
    for (int i = 0; i < select.items().size(); i++) {
      aliases.set(i, select.items().get(i).alias());
    }
    declareAliases(select.items(), results);
    scope.allowsAggregates = false;
    List<Expression> keys = new ArrayList<>();
    select.groupBy().forEach(key -> keys.addAll(storedValues(key, results, List::of)));
    scope.allowsAggregates = true;
    Condition having =
        select.having() == null ? Condition.ALWAYS : terms.condition(select.having());
    boolean grouped = !keys.isEmpty() || select.having() != null;
    return paged(
        select.page(),
        results,
        aliases,
        (columns, orderBy) -> {
          if (!grouped && scope.aggregates.isEmpty()) {
            return null;
          }
          GroupCheck check = new GroupCheck(scope, keys);
          columns.forEach(check::require);
          check.require(having);
          // One row has no order to get wrong, and counts are often derived from ordered queries.
          orderBy.stream()
              .filter(ordering -> !keys.isEmpty())
              .forEach(ordering -> check.require(ordering.value()));
          return new Grouping(keys, List.copyOf(scope.aggregates), having);
        },
        select.distinct(),
        select);
  }

  private void declareAliases(List<Statement.Item> items, List<Term> terms) {
    for (int i = 0; i < items.size(); i++) {
      Statement.Item item = items.get(i);
      Term term = terms.get(i);
      String alias = item.alias();
      if (alias != null) {
        scope.binding.part(item, () -> scope.declareResult(alias, term));
      }
      if (item.value() instanceof Syntax.New call) {
        declareAliases(call.arguments(), ((Term.Composite) term).parts());
      }
    }
  }

  /** Binds a key of GROUP BY or ORDER BY, where a number is the position of a result. */
  private List<Expression> storedValues(
      Syntax key, List<Term> results, Function<Term, List<Term>> parts) {
    return scope.binding.part(
        key,
        () -> {
          Term term =
              key instanceof Syntax.Name name && scope.result(name.name()) != null
                  ? scope.result(name.name())
                  : null;
          if (key instanceof Syntax.Constant constant
              && constant.value() instanceof Integer position) {
            if (position < 1 || position > results.size()) {
              throw new InvalidQueryException("The query has no result number " + position);
            }
            term = results.get(position - 1);
          }
          return new Outputs(scope)
              .storedValues(parts.apply(term != null ? term : new Terms(scope).bind(key)));
        });
  }

  private interface Grouper {
    @Nullable Grouping group(List<Expression> columns, List<Ordering> orderBy);
  }

  private BoundSelect paged(
      Statement.Page page,
      List<Term> results,
      List<@Nullable String> aliases,
      Grouper grouper,
      boolean distinct,
      Statement.Query query) {
    List<Ordering> orderBy = new ArrayList<>();
    int differing = 0;
    for (Statement.Order order : page.orderBy()) {
      boolean nullsHigh = order.nullsFirst() != null && order.nullsFirst() == order.descending();
      storedValues(
              order.value() instanceof Syntax.DistinctOn key ? key.value() : order.value(),
              results,
              new Ids(scope)::sortKeys)
          .forEach(value -> orderBy.add(new Ordering(value, order.descending(), nullsHigh)));
      differing = order.value() instanceof Syntax.DistinctOn ? orderBy.size() : differing;
    }
    int distinctOn = differing;
    Expression offset = rowCount(page.offset(), false);
    Expression limit = rowCount(page.limit(), true);
    return new BoundSelect(
        results,
        aliases,
        columns ->
            scope.binding.part(
                query,
                () -> {
                  Grouping grouping = grouper.group(columns, orderBy);
                  boolean once =
                      distinct
                          || scope.isOutermost()
                              && scope.binding.fetches.hasCollection()
                              && grouping == null;
                  return new Select(
                      scope.from(),
                      grouping,
                      columns,
                      once,
                      grouping != null && grouping.keys().isEmpty() ? List.of() : orderBy,
                      List.copyOf(scope.identity),
                      offset,
                      limit,
                      distinctOn);
                }));
  }

  private @Nullable Expression rowCount(@Nullable Syntax count, boolean ends) {
    if (count instanceof Syntax.Position position) {
      return scope.binding.part(
          count,
          () ->
              scope.binding.arguments.position(
                  position.parts().stream().map(new Terms(scope)::bind).toList(),
                  ends,
                  scope.isOutermost()));
    }
    return count == null
        ? null
        : scope.binding.part(
            count, () -> scope.binding.arguments.rowCount(new Terms(scope).bind(count)));
  }

  private BoundSelect compound(Statement.Compound compound) {
    BoundSelect left = new SelectBinder(scope.inner()).bind(compound.left());
    BoundSelect right = new SelectBinder(scope.inner()).bind(compound.right());
    Variable variable = scope.binding.variable(null, "result", false);
    List<Expression> leftColumns = new ArrayList<>();
    List<Expression> rightColumns = new ArrayList<>();
    List<Term> results =
        combine(left.results(), right.results(), variable, leftColumns, rightColumns);
    Source source =
        new Source.Combined(
            variable,
            compound.operator(),
            compound.all(),
            left.withColumns(leftColumns),
            right.withColumns(rightColumns));
    scope.add(new From(List.of(source), Condition.ALWAYS), false, false);
    IntStream.range(0, leftColumns.size())
        .forEach(i -> scope.identity.add(new Expression.Column(variable, i)));
    declareResultNames(compound, results);
    return paged(
        compound.page(), results, left.aliases(), (columns, orderBy) -> null, false, compound);
  }

  /** Combined results go by the aliases of the first query, or else by its variables and fields. */
  private void declareResultNames(Statement.Query query, List<Term> results) {
    Statement.Query first = query;
    while (first instanceof Statement.Compound compound) {
      first = compound.left();
    }
    List<Statement.Item> items = ((Statement.Select) first).items();
    declareAliases(items, results);
    for (int i = 0; i < items.size(); i++) {
      Syntax value = items.get(i).value();
      String name =
          value instanceof Syntax.Field field
              ? field.name()
              : value instanceof Syntax.Name whole ? whole.name() : null;
      if (name != null && scope.result(name) == null) {
        scope.declareResult(name, results.get(i));
      }
    }
  }

  private List<Term> combine(
      List<Term> left,
      List<Term> right,
      Variable variable,
      List<Expression> leftColumns,
      List<Expression> rightColumns) {
    if (left.size() != right.size()) {
      throw new InvalidQueryException(
          "The queries select %d and %d values; make them select alike"
              .formatted(left.size(), right.size()));
    }
    Types types = scope.binding.types;
    List<Term> combined = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      List<Term> pair = List.of(Outputs.inParts(left.get(i)), Outputs.inParts(right.get(i)));
      if (pair.get(0) instanceof Term.Composite first
          && pair.get(1) instanceof Term.Composite second
          && first.type() == second.type()) {
        combined.add(
            new Term.Composite(
                first.type(),
                combine(first.parts(), second.parts(), variable, leftColumns, rightColumns),
                first.maker()));
      } else {
        DataType type = requireNonNullElse(types.common(pair), DataType.ANY);
        combined.add(
            types.entityOrValue(
                new Term.Value(
                    new Expression.Column(variable, leftColumns.size()), type, Condition.ALWAYS),
                pair));
        leftColumns.add(types.asResult(pair.get(0), type));
        rightColumns.add(types.asResult(pair.get(1), type));
      }
    }
    return combined;
  }
}

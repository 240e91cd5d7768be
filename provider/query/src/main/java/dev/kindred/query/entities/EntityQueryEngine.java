package dev.kindred.query.entities;

import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Gql;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryEngine;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.query.QueryCache;
import dev.kindred.query.exec.Plan;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.gql.GqlStatement;
import dev.kindred.query.gql.NativeGql;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.plan.PreparedSelect;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Select;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Answers native queries with the planner that the query languages use. */
public final class EntityQueryEngine implements QueryEngine {
  /** Called by {@link ServiceLoader}. */
  public EntityQueryEngine() {}

  @Override
  public Runner runner(Catalog catalog, Settings settings) {
    return new CachingRunner(catalog, settings, new QueryCache<>(), new QueryCache<>());
  }

  private record CachingRunner(
      Catalog catalog,
      Settings settings,
      QueryCache<Select, PreparedSelect> prepared,
      QueryCache<String, GqlStatement> statements)
      implements Runner {
    @Override
    public QueryResults run(Query query, Session session) {
      QueryTranslation tree = new QueryTranslation(query, catalog);
      Window window = window(query);
      Results rows =
          plan(tree, Arrangement.TOTAL).run(request(query, session, window), tree.arguments);
      return new EntityResults(query, tree, rows, window.after());
    }

    @Override
    public long count(Query query, Session session) {
      Window window = window(query);
      boolean resumes =
          !window.after().isEmpty() || query.end() != null || !query.distinctOn().isEmpty();
      QueryTranslation tree =
          new QueryTranslation(
              new Query(
                  query.kind(),
                  null,
                  query.ancestor(),
                  query.filter(),
                  resumes ? query.orders() : List.of(),
                  List.of(),
                  0,
                  0,
                  null,
                  query.distinctOn(),
                  null),
              catalog);
      if (resumes) {
        return plan(tree, Arrangement.TOTAL)
            .run(request(query, session, window), tree.arguments)
            .count(Long.MAX_VALUE);
      }
      try (Results rows =
          plan(tree, Arrangement.ANY).run(request(query, session, Window.ALL), tree.arguments)) {
        return Math.max(0, rows.count(window.end()) - window.offset());
      }
    }

    @Override
    public QueryPlan explain(Query query) {
      return plan(new QueryTranslation(query, catalog), Arrangement.TOTAL).describe(window(query));
    }

    @Override
    public Statement read(Gql gql, String namespace) {
      GqlStatement statement = statements.get(gql.toString(), GqlStatement::parse);
      return new Statement(
          statement.deletes()
              ? Form.DELETE
              : statement.aggregates().isEmpty() ? Form.QUERY : Form.AGGREGATE,
          new NativeGql(statement, gql.bindings(), namespace).query());
    }

    @Override
    public Map<String, @Nullable Object> aggregate(Gql gql, Query query, Session session) {
      List<GqlStatement.Aggregate> aggregates =
          statements.get(gql.toString(), GqlStatement::parse).aggregates();
      GqlStatement.Aggregate first = aggregates.get(0);
      return aggregates.size() == 1 && first.property() == null
          ? Map.of(
              first.alias(), count(query.limit(Math.min(query.limit(), first.most())), session))
          : Aggregation.over(run(withTotals(query, aggregates), session), aggregates);
    }

    /** An entity has the totals of its counters only in a projection. */
    private Query withTotals(Query query, List<GqlStatement.Aggregate> aggregates) {
      List<String> properties =
          aggregates.stream()
              .map(GqlStatement.Aggregate::property)
              .filter(Objects::nonNull)
              .map(Syntax.Name::name)
              .filter(name -> !name.equals(Filter.KEY))
              .distinct()
              .toList();
      return query.kind() != null
              && query.projection() == null
              && !Collections.disjoint(properties, catalog.schema(query.kind()).counters())
          ? query.project(properties.toArray(String[]::new))
          : query;
    }

    private Plan plan(QueryTranslation tree, Arrangement arrangement) {
      return prepared
          .get(tree.select, select -> new PreparedSelect(select, 1, catalog))
          .plan(tree.arguments, arrangement);
    }

    private static Window window(Query query) {
      Cursor start = query.start();
      Cursor end = query.end();
      return new Window(
          start == null ? List.of() : start.positionIn(query),
          end == null ? null : end.positionIn(query),
          query.offset(),
          query.limit());
    }

    private Request request(Query query, Session session, Window window) {
      return new Request(
          session,
          settings,
          Objects.requireNonNull(query.namespace()),
          window,
          null,
          Request.NEVER_CANCELLED);
    }
  }
}

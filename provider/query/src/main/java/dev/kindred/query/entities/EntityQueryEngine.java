package dev.kindred.query.entities;

import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryEngine;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Session;
import dev.kindred.query.QueryCache;
import dev.kindred.query.exec.Plan;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.plan.PreparedSelect;
import dev.kindred.query.tree.Select;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;

/** Answers native queries with the planner that the query languages use. */
public final class EntityQueryEngine implements QueryEngine {
  /** Called by {@link ServiceLoader}. */
  public EntityQueryEngine() {}

  @Override
  public Runner runner(Catalog catalog) {
    return new CachingRunner(catalog, new QueryCache<>());
  }

  private record CachingRunner(Catalog catalog, QueryCache<Select, PreparedSelect> prepared)
      implements Runner {
    @Override
    public QueryResults run(Query query, Session session) {
      QueryTranslation tree = new QueryTranslation(query);
      Window window = window(query);
      Results rows = plan(tree, true).run(request(query, session, window), tree.arguments);
      return new EntityResults(query, tree.select.from(), rows, window.after());
    }

    @Override
    public long count(Query query, Session session) {
      Window window = window(query);
      boolean ordered = !window.after().isEmpty();
      List<Query.Order> orders = ordered ? query.orders() : List.of();
      QueryTranslation tree =
          new QueryTranslation(
              new Query(
                  query.kind(),
                  null,
                  query.ancestor(),
                  query.filter(),
                  orders,
                  List.of(),
                  0,
                  0,
                  null));
      return plan(tree, ordered).run(request(query, session, window), tree.arguments).count();
    }

    @Override
    public QueryPlan explain(Query query) {
      return plan(new QueryTranslation(query), true).describe(window(query));
    }

    private Plan plan(QueryTranslation tree, boolean ordered) {
      return prepared
          .get(tree.select, select -> new PreparedSelect(select, catalog))
          .plan(tree.arguments, ordered);
    }

    private static Window window(Query query) {
      Cursor start = query.start();
      return new Window(
          start == null ? List.of() : start.positionIn(query), query.offset(), query.limit());
    }

    private static Request request(Query query, Session session, Window window) {
      return new Request(session, Objects.requireNonNull(query.namespace()), window, null);
    }
  }
}

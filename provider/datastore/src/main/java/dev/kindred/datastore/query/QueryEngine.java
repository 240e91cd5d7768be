package dev.kindred.datastore.query;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Answers native queries. The store finds the implementation through {@link ServiceLoader}. */
public interface QueryEngine {
  /**
   * Returns the engine on the class path.
   *
   * @throws IllegalStateException if there is none
   */
  static QueryEngine load() {
    return ServiceLoader.load(QueryEngine.class, QueryEngine.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("Queries need the artifact dev.kindred:kindred-query"));
  }

  /** Returns a runner that plans with one catalog and keeps its plans. */
  Runner runner(Catalog catalog, Settings settings);

  /** Runs queries that name their namespace. It is safe for many threads. */
  interface Runner {
    /** Starts a query on a new view of the session. */
    QueryResults run(Query query, Session session);

    /** Counts what {@link #run} would return. */
    long count(Query query, Session session);

    /** Plans a query without running it. */
    QueryPlan explain(Query query);

    /**
     * Reads a statement, whose keys are in a namespace unless they name another.
     *
     * @throws IllegalArgumentException with the position, if it is wrong
     */
    Statement read(Gql gql, String namespace);

    /** Returns the aggregates of a statement by their aliases, given its query with a namespace. */
    Map<String, @Nullable Object> aggregate(Gql gql, Query query, Session session);
  }

  /** A GQL statement: what it does, and with the results of which query. */
  record Statement(Form form, Query query) {}

  /** What a statement does, by the name of the method that runs it. */
  enum Form {
    QUERY,
    AGGREGATE,
    DELETE
  }
}

package dev.kindred.jdo.query;

import dev.kindred.query.QueryCache;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.metadata.QueryLanguage;
import org.datanucleus.store.query.AbstractJDOQLQuery;
import org.datanucleus.store.query.Query;

/** Makes the queries of one JDO factory, and keeps what they compile to. Safe for many threads. */
public final class JdoqlQueries {
  final QueryCache<JdoqlClauses, CompiledJdoql> compiled = new QueryCache<>();

  /** Starts with nothing compiled. */
  public JdoqlQueries() {}

  /** Returns a query that is still to be described. */
  public Query<?> create(String language, ExecutionContext context) {
    requireJdoql(language);
    return new JdoqlQuery(context.getStoreManager(), context);
  }

  /** Returns the query for a single string. */
  public Query<?> create(String language, ExecutionContext context, String text) {
    requireJdoql(language);
    return new JdoqlQuery(context.getStoreManager(), context, text);
  }

  /** Returns a copy of a query, which may be of another manager or deserialized. */
  public Query<?> copy(String language, ExecutionContext context, Query<?> other) {
    requireJdoql(language);
    return new JdoqlQuery(context.getStoreManager(), context, (AbstractJDOQLQuery) other);
  }

  private static void requireJdoql(String language) {
    if (!language.equals(QueryLanguage.JDOQL.name())) {
      throw new JDOUserException(
          "Kindred does not run "
              + language
              + " through a PersistenceManager. Write the query in JDOQL.");
    }
  }
}

package dev.kindred.jdo.query;

import dev.kindred.datastore.QueryFailedException;
import dev.kindred.jdo.JdoFailures;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.query.MappedModels;
import dev.kindred.query.QueryCache;
import dev.kindred.query.jdoql.Jdoql;
import dev.kindred.query.jdoql.JdoqlClauses;
import dev.kindred.query.jdoql.SingleString;
import java.util.function.Supplier;
import javax.jdo.JDOQueryInterruptedException;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.metadata.QueryLanguage;
import org.datanucleus.store.query.AbstractJDOQLQuery;
import org.datanucleus.store.query.Query;

/** Makes the queries of one JDO factory, and keeps what they compile to. Safe for many threads. */
public final class JdoqlQueries {
  private final QueryCache<String, SingleString> split = new QueryCache<>();
  private final QueryCache<JdoqlClauses, Jdoql> compiled = new QueryCache<>();
  private final MappedModels models;

  /** Starts with nothing compiled. */
  public JdoqlQueries(MappedStore shared) {
    this.models = new MappedModels(shared);
  }

  /** Returns a query that is still to be described. */
  public Query<?> create(String language, ExecutionContext context) {
    requireJdoql(language);
    return new JdoqlQuery(context.getStoreManager(), context);
  }

  /** Returns the query for a single string. */
  public Query<?> create(String language, ExecutionContext context, String text) {
    requireJdoql(language);
    return new JdoqlQuery(
        context.getStoreManager(),
        context,
        translating(() -> split.get(text, SingleString::parse)));
  }

  /** Returns a copy of a query, which may be of another manager or deserialized. */
  public Query<?> copy(String language, ExecutionContext context, Query<?> other) {
    requireJdoql(language);
    return new JdoqlQuery(context.getStoreManager(), context, (AbstractJDOQLQuery) other);
  }

  Jdoql compile(JdoqlClauses clauses) {
    return compiled.get(clauses, key -> new Jdoql(key, models, models.catalog()));
  }

  /** Throws JDO's own exceptions, since DataNucleus logs any other that it has to convert. */
  static <R> R translating(Supplier<R> work) {
    try {
      return work.get();
    } catch (QueryFailedException.Cancelled e) {
      throw new JDOQueryInterruptedException(e.getMessage());
    } catch (IllegalArgumentException | IllegalStateException | QueryFailedException e) {
      throw new JDOUserException(e.getMessage(), e);
    } catch (RuntimeException e) {
      throw JdoFailures.INSTANCE.translate(e);
    }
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

package dev.kindred.jdo.query;

import dev.kindred.datastore.QueryFailedException;
import dev.kindred.jdo.JdoFailures;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.description.jdo.PersistentInterfaces;
import dev.kindred.plugin.gql.MappedGql;
import dev.kindred.plugin.query.MappedModels;
import dev.kindred.query.QueryCache;
import dev.kindred.query.jdoql.Jdoql;
import dev.kindred.query.jdoql.JdoqlClauses;
import dev.kindred.query.jdoql.SingleString;
import java.util.Set;
import java.util.function.Supplier;
import javax.jdo.JDOQueryInterruptedException;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.QueryLanguage;
import org.datanucleus.store.query.Extent;
import org.datanucleus.store.query.Query;

/** Makes the queries of one JDO factory, and keeps what they compile to. Safe for many threads. */
public final class JdoQueries {
  static final String GQL = "GQL";

  /** The languages that can be asked for. SQL is read as GQL. */
  public static final Set<String> LANGUAGES =
      Set.of(QueryLanguage.JDOQL.name(), QueryLanguage.SQL.name(), GQL);

  private final QueryCache<String, SingleString> split = new QueryCache<>();
  private final QueryCache<JdoqlClauses, Jdoql> compiled = new QueryCache<>();
  private final MappedModels models;
  final MappedGql gql;

  /** Starts with nothing compiled. */
  public JdoQueries(MappedStore shared) {
    this.models = new MappedModels(shared);
    this.gql = new MappedGql(shared, models);
  }

  /** Returns a query that is still to be described. */
  public Query<?> create(String language, ExecutionContext context) {
    if (!isJdoql(language)) {
      throw new JDOUserException("A GQL query needs its text.");
    }
    return new JdoqlQuery(context.getStoreManager(), context, null);
  }

  /** Returns the query for a single string. */
  public Query<?> create(String language, ExecutionContext context, String text) {
    return !isJdoql(language)
        ? new GqlQuery(context.getStoreManager(), context, text)
        : new JdoqlQuery(
            context.getStoreManager(),
            context,
            text,
            whole -> split.get(whole, SingleString::parse));
  }

  /** Returns a copy of a query, which may be of another manager or deserialized. */
  public Query<?> copy(ExecutionContext context, Query<?> other) {
    return other instanceof GqlQuery original
        ? new GqlQuery(context.getStoreManager(), context, original)
        : new JdoqlQuery(context.getStoreManager(), context, (JdoqlQuery) other);
  }

  /** Returns the extent of a class. */
  public <T> Extent<T> extent(ExecutionContext context, Class<T> type, boolean subclasses) {
    Class<?> actual = new PersistentInterfaces(context.getNucleusContext()).implementationOf(type);
    AbstractClassMetaData metadata =
        context.getMetaDataManager().getMetaDataForClass(actual, context.getClassLoaderResolver());
    if (metadata == null || !metadata.isRequiresExtent() || metadata.isEmbeddedOnly()) {
      throw new JDOUserException(
          type.getName() + " has no extent. Make it persistence-capable, with requiresExtent.");
    }
    return new StreamedExtent<>(context, type, subclasses, metadata);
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

  private static boolean isJdoql(String language) {
    return language.equals(QueryLanguage.JDOQL.name());
  }
}

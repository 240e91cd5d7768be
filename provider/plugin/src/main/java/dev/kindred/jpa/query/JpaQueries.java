package dev.kindred.jpa.query;

import dev.kindred.jpa.KindredEntityManager;
import dev.kindred.jpa.criteria.CriteriaStatement;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.description.jpa.JpaUnit;
import dev.kindred.plugin.description.jpa.NamedQueryDefinition;
import dev.kindred.plugin.description.jpa.ResultMapping;
import dev.kindred.plugin.gql.MappedGql;
import dev.kindred.plugin.query.MappedModels;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.QueryCache;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.jpql.Jpql;
import dev.kindred.query.syntax.Places;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.tree.Logic;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.TypedQueryReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The compiled and the named queries of one factory. Safe for many threads. */
public final class JpaQueries {
  /**
   * A larger statement is built from data, so it seldom comes again, and many would fill the heap.
   */
  private static final int MOST_CACHED_PARTS = 2_000;

  private final QueryCache<String, MappedQuery> byText = new QueryCache<>();
  private final QueryCache<Statement, MappedQuery> byStatement = new QueryCache<>();
  private final Map<String, Named> named = new ConcurrentHashMap<>();
  private final Function<String, MappedQuery> compiler;
  private final Function<Statement, MappedQuery> binder;
  private final MappedGql gql;
  private final Map<String, ResultMapping> resultMappings;

  /**
   * A query that is compiled when it is first used.
   *
   * @param compilation gives it for a result class
   * @param settings applies what the definition says beyond the statement
   */
  private record Named(
      Function<Class<?>, CompiledQuery> compilation,
      Class<?> resultClass,
      Map<String, Object> hints,
      Consumer<Query> settings) {}

  private record Reference<R>(
      String getName, Class<? extends R> getResultType, Map<String, Object> getHints)
      implements TypedQueryReference<R> {}

  /** Reads the named queries of a unit. */
  public JpaQueries(MappedStore shared, JpaUnit unit) {
    resultMappings = ResultMapping.named(unit);
    MappedModels models = new MappedModels(shared);
    compiler = jpql -> Jpql.compile(jpql, models, models.catalog());
    binder =
        statement ->
            new MappedQuery(statement, new Places(), Logic.THREE_VALUED, models, models.catalog());
    gql = new MappedGql(shared, models);
    for (NamedQueryDefinition definition : NamedQueryDefinition.of(unit)) {
      named.put(
          definition.name(),
          new Named(
              type ->
                  definition.nativeQuery()
                      ? compileNative(definition, type)
                      : compile(definition.text(), type),
              definition.resultClass(),
              definition.hints(),
              query -> lockIfAsked(query, definition.lockMode())));
    }
  }

  /** Implements {@code EntityManager.createQuery}. */
  public <T> TypedQuery<T> create(
      KindredEntityManager manager, @Nullable String jpql, Class<T> resultClass) {
    if (jpql == null) {
      throw new IllegalArgumentException("The query is null.");
    }
    return new KindredQuery<>(manager, compile(jpql, resultClass));
  }

  /** Implements {@code EntityManager.createQuery} for the Criteria API. */
  public <T> TypedQuery<T> create(KindredEntityManager manager, CriteriaStatement criteria) {
    MappedQuery query =
        criteria.parts() > MOST_CACHED_PARTS
            ? binder.apply(criteria.statement())
            : byStatement.get(criteria.statement(), binder);
    return new KindredQuery<>(manager, CompiledQuery.of(criteria, query));
  }

  private CompiledQuery compile(String jpql, Class<?> resultClass) {
    return CompiledQuery.of(jpql, byText.get(jpql, compiler), resultClass);
  }

  /** Implements {@code EntityManager.createNativeQuery}. */
  public Query createNative(KindredEntityManager manager, String text, Class<?> resultClass) {
    return new KindredQuery<>(manager, compileNative(text, resultClass));
  }

  private CompiledQuery compileNative(String text, Class<?> resultClass) {
    return CompiledQuery.of(text, gql.compile(text, resultClass).query(), resultClass).asNative();
  }

  /** Implements {@code EntityManager.createNativeQuery} with a result set mapping. */
  public Query createMapped(KindredEntityManager manager, String text, String mapping) {
    return new KindredQuery<>(manager, compileMapped(text, mapping));
  }

  private CompiledQuery compileMapped(String text, String name) {
    ResultMapping mapping = resultMappings.get(name);
    if (mapping == null) {
      throw InvalidQueryException.unknown(
          "result set mapping", String.valueOf(name), resultMappings.keySet());
    }
    MappedResults results = new MappedResults(mapping);
    return new CompiledQuery(
        text,
        gql.compile(text, results.selected()).query(),
        results::form,
        Map.of(),
        Map.of(),
        true);
  }

  private CompiledQuery compileNative(NamedQueryDefinition definition, Class<?> wanted) {
    if (!definition.mapping().isEmpty()) {
      return compileMapped(definition.text(), definition.mapping()).returning(wanted);
    }
    return compileNative(
        definition.text(),
        wanted.isAssignableFrom(definition.resultClass()) ? definition.resultClass() : wanted);
  }

  /** Implements {@code EntityManager.createNamedQuery}. */
  public <T> TypedQuery<T> createNamed(
      KindredEntityManager manager, String name, Class<T> resultClass) {
    Named definition = named.get(String.valueOf(name));
    if (definition == null) {
      throw InvalidQueryException.unknown("query", String.valueOf(name), named.keySet());
    }
    TypedQuery<T> query = new KindredQuery<>(manager, definition.compilation.apply(resultClass));
    definition.hints.forEach(query::setHint);
    definition.settings.accept(query);
    return query;
  }

  /** Implements {@code EntityManagerFactory.addNamedQuery}. */
  public void addNamed(String name, Query query) {
    KindredQuery<?> own = query.unwrap(KindredQuery.class);
    int first = own.getFirstResult();
    int most = own.getMaxResults();
    LockModeType lockMode = own.lockMode;
    FlushModeType flushMode = own.flushMode;
    Consumer<Query> settings =
        copy ->
            lockIfAsked(
                copy.setFirstResult(first).setMaxResults(most).setFlushMode(flushMode), lockMode);
    named.put(name, new Named(own.compiled::returning, Object.class, own.getHints(), settings));
  }

  /** Implements {@code EntityManagerFactory.getNamedQueries}. */
  public <R> Map<String, TypedQueryReference<R>> namedReturning(Class<R> resultType) {
    Map<String, TypedQueryReference<R>> references = new HashMap<>();
    named.forEach(
        (name, definition) -> {
          Class<?> type = resultType(definition);
          if (resultType.isAssignableFrom(type)) {
            references.put(
                name,
                new Reference<>(name, type.asSubclass(resultType), Map.copyOf(definition.hints)));
          }
        });
    return references;
  }

  private Class<?> resultType(Named definition) {
    if (definition.resultClass != Object.class) {
      return definition.resultClass;
    }
    try {
      return definition.compilation.apply(Object.class).resultClass();
    } catch (InvalidQueryException refusedWhenUsed) {
      return Object.class;
    }
  }

  /** A bulk statement has no lock mode to set. */
  private static void lockIfAsked(Query query, LockModeType mode) {
    if (mode != LockModeType.NONE) {
      query.setLockMode(mode);
    }
  }
}

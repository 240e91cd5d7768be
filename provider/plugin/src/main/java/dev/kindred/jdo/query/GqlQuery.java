package dev.kindred.jdo.query;

import dev.kindred.plugin.gql.MappedGql;
import dev.kindred.plugin.query.BulkChange;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.exec.Request;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.jdo.JDOUserException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.store.StoreManager;
import org.jspecify.annotations.Nullable;

/** A GQL statement, which is how Kindred runs what JDO calls an SQL query. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The superclass extends a raw type.
final class GqlQuery extends KindredJdoQuery {
  private static final long serialVersionUID = 1L;

  private final String text;

  GqlQuery(StoreManager storeManager, ExecutionContext context, String text) {
    super(storeManager, context, null);
    this.text = text;
  }

  GqlQuery(StoreManager storeManager, ExecutionContext context, GqlQuery other) {
    super(storeManager, context, other);
    this.text = other.text;
  }

  @Override
  Compiled compiled() {
    if (candidateCollection != null
        || !subclasses
        || subqueries != null
        || Stream.of(
                result, filter, explicitVariables, explicitParameters, imports, grouping, ordering)
            .anyMatch(Objects::nonNull)) {
      throw new InvalidQueryException(
          "A GQL query takes its candidates, results, filter and order from its text alone");
    }
    Class<?> candidate = candidateClass;
    Class<?> wanted =
        resultClass != null ? resultClass : candidate != null ? candidate : Object.class;
    if (candidate != null) {
      work().mappingOf(candidate);
    }
    MappedGql.Compiled statement = queries().gql.compile(text, wanted);
    BoundQuery bound = statement.query().bound(false);
    Map<String, Class<?>> parameters = new LinkedHashMap<>();
    statement.parameters().stream()
        .map(label -> label.substring(1))
        .sorted(
            Comparator.comparingInt(
                name -> Character.isDigit(name.charAt(0)) ? Integer.parseInt(name) : 0))
        .forEach(name -> parameters.put(name, Object.class));
    return new Compiled(statement.query(), parameters, bound.aliases(), resultClass, false, null);
  }

  /** JDO's map of values numbers those of an SQL query from 1. */
  @Override
  public Object executeWithMap(Map values) {
    Map<Object, Object> byName = new HashMap<>();
    ((Map<?, ?>) values).forEach((name, value) -> byName.put(String.valueOf(name), value));
    return super.executeWithMap(byName);
  }

  @Override
  protected @Nullable Object executeQuery(@Nullable Map values) {
    return deletes() ? (Object) performDeletePersistentAll(values) : super.executeQuery(values);
  }

  @Override
  protected long performDeletePersistentAll(@Nullable Map values) {
    if (!deletes()) {
      return super.performDeletePersistentAll(values);
    } else if (!ec.getTransaction().isActive() || range != null) {
      throw new JDOUserException("A DELETE needs a transaction, and has no range: " + text);
    }
    return JdoQueries.translating(
        () ->
            new BulkChange(work(), invocation(compiled(), values, Request.NEVER_CANCELLED))
                .apply());
  }

  private boolean deletes() {
    return JdoQueries.translating(() -> compiled().query().bound(false).change() != null);
  }

  @Override
  public String getLanguage() {
    return JdoQueries.GQL;
  }

  @Override
  public String getSingleStringQuery() {
    return text;
  }
}

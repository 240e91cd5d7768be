package dev.kindred.plugin.description.jpa;

import jakarta.persistence.LockModeType;
import jakarta.persistence.NamedNativeQuery;
import jakarta.persistence.NamedQuery;
import jakarta.persistence.QueryHint;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A query that an annotation or a mapping file names.
 *
 * @param mapping the name of its result set mapping, or an empty text
 * @param resultClass the declared class of the results, or {@code Object}
 */
public record NamedQueryDefinition(
    String name,
    String text,
    boolean nativeQuery,
    String mapping,
    Class<?> resultClass,
    LockModeType lockMode,
    Map<String, Object> hints) {
  /** Returns the queries of a unit. XML overrides an annotation with the same name. */
  public static List<NamedQueryDefinition> of(JpaUnit unit) {
    Map<String, NamedQueryDefinition> queries = new LinkedHashMap<>();

    for (Annotation annotation : unit.globalAnnotations().all()) {
      if (annotation instanceof NamedQuery query) {
        queries.putIfAbsent(
            query.name(),
            of(
                query.name(),
                query.query(),
                false,
                "",
                query.resultClass(),
                query.lockMode(),
                query.hints()));
      } else if (annotation instanceof NamedNativeQuery query) {
        queries.putIfAbsent(
            query.name(),
            of(
                query.name(),
                query.query(),
                true,
                ResultMapping.nameFor(query),
                query.resultClass(),
                LockModeType.NONE,
                query.hints()));
      }
    }
    return List.copyOf(queries.values());
  }

  private static NamedQueryDefinition of(
      String name,
      String text,
      boolean nativeQuery,
      String mapping,
      Class<?> result,
      LockModeType lockMode,
      QueryHint[] hints) {
    Map<String, Object> byName = new HashMap<>();
    for (QueryHint hint : hints) {
      byName.put(hint.name(), hint.value());
    }
    return new NamedQueryDefinition(
        name,
        text,
        nativeQuery,
        mapping,
        result == void.class ? Object.class : result,
        lockMode,
        Map.copyOf(byName));
  }
}

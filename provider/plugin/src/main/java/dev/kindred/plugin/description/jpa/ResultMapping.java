package dev.kindred.plugin.description.jpa;

import jakarta.persistence.ColumnResult;
import jakarta.persistence.ConstructorResult;
import jakarta.persistence.EntityResult;
import jakarta.persistence.NamedNativeQuery;
import jakarta.persistence.SqlResultSetMapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How the columns of a native query become its results. */
public record ResultMapping(
    List<EntityResult> entities, List<ConstructorResult> classes, List<ColumnResult> columns) {
  /** Returns the named mappings of a unit. XML overrides an annotation with the same name. */
  public static Map<String, ResultMapping> named(JpaUnit unit) {
    Map<String, ResultMapping> named = new HashMap<>();
    for (SqlResultSetMapping mapping : unit.globalAnnotations().list(SqlResultSetMapping.class)) {
      named.putIfAbsent(
          mapping.name(),
          new ResultMapping(
              List.of(mapping.entities()), List.of(mapping.classes()), List.of(mapping.columns())));
    }
    for (NamedNativeQuery query : unit.globalAnnotations().list(NamedNativeQuery.class)) {
      if (hasOwn(query)) {
        named.putIfAbsent(
            nameFor(query),
            new ResultMapping(
                List.of(query.entities()), List.of(query.classes()), List.of(query.columns())));
      }
    }
    return named;
  }

  /** Returns the name of the mapping that a query names or spells out, or an empty text. */
  static String nameFor(NamedNativeQuery query) {
    return hasOwn(query) ? "(of " + query.name() + ")" : query.resultSetMapping();
  }

  private static boolean hasOwn(NamedNativeQuery query) {
    return query.entities().length + query.classes().length + query.columns().length > 0;
  }
}

package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.mapping.MappingException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Refuses those of Hibernate's annotations that decide what is stored or read. To pass over
 * {@code @TenantId} or {@code @SoftDelete} would leak or lose data.
 */
final class HibernateAnnotations {
  /** These only tune SQL or describe columns. */
  private static final Set<String> HINTS =
      Set.of(
          "Array",
          "Bag",
          "BatchSize",
          "Cache",
          "Check",
          "Checks",
          "ColumnDefault",
          "Comment",
          "Comments",
          "ConcreteProxy",
          "DynamicInsert",
          "DynamicUpdate",
          "EmbeddedColumnNaming",
          "EmbeddedTable",
          "Fetch",
          "FetchProfile",
          "FetchProfileOverride",
          "FetchProfileOverrides",
          "FetchProfiles",
          "FractionalSeconds",
          "JdbcType",
          "JdbcTypeCode",
          "LazyGroup",
          "Nationalized",
          "NaturalIdCache",
          "PartitionKey",
          "QueryCacheLayout",
          "RowId",
          "SecondaryRow",
          "SecondaryRows",
          "Struct",
          "TimeZoneColumn",
          "TimeZoneStorage");

  private HibernateAnnotations() {}

  /**
   * Checks a class or one of its members.
   *
   * @param subject what an error calls it
   * @param entity the class whose objects have it
   */
  static void refuse(String subject, AnnotatedElement part, Class<?> entity) {
    for (Annotation annotation : part.getDeclaredAnnotations()) {
      Class<?> type = annotation.annotationType();
      String name = type.getSimpleName();
      // Hibernate leaves a null out of a dynamic insert, and the column's default takes its place.
      boolean hint =
          HINTS.contains(name) && !(name.equals("ColumnDefault") && has(entity, "DynamicInsert"));
      if (isOfHibernate(type) ? !hint : hasHibernateMeaning(type)) {
        throw new MappingException(
            subject, "has @" + name + ", which only Hibernate can act on", remedy(name));
      }
    }
  }

  private static boolean has(Class<?> entity, String name) {
    return Stream.of(entity.getAnnotations())
        .map(Annotation::annotationType)
        .anyMatch(type -> isOfHibernate(type) && type.getSimpleName().equals(name));
  }

  /** Finds an application's own generators and types, which are built on meta-annotations. */
  private static boolean hasHibernateMeaning(Class<?> type) {
    return !type.getPackageName().equals("jakarta.persistence")
        && Stream.of(type.getDeclaredAnnotations())
            .anyMatch(
                meta -> meta.annotationType().getPackageName().equals("org.hibernate.annotations"));
  }

  private static boolean isOfHibernate(Class<?> type) {
    return type.getPackageName().equals("org.hibernate.annotations")
        || type.getPackageName().equals("org.hibernate.envers");
  }

  private static String remedy(String annotation) {
    return switch (annotation) {
      case "CreationTimestamp", "UpdateTimestamp", "CurrentTimestamp", "Generated" ->
          "Set the field in a @PrePersist or @PreUpdate method";
      case "ColumnDefault" -> "Give the field its default in Java";
      case "UuidGenerator", "GenericGenerator", "NativeGenerator" ->
          "Use @GeneratedValue, or set the id in a @PrePersist method";
      case "SoftDelete",
          "SQLDelete",
          "SQLRestriction",
          "Where",
          "Filter",
          "FilterDef",
          "TenantId" ->
          "Keep the state in an ordinary field, and test it in each query";
      case "Formula" -> "Compute the value in a getter or a query";
      case "Cascade", "OnDelete" -> "Use the cascade of the relation's own annotation";
      case "NaturalId" -> "Use a unique constraint";
      case "Immutable" -> "Use updatable = false on the columns";
      case "Type", "JavaType", "CompositeType" -> "Use an AttributeConverter or an @Embeddable";
      case "SortNatural", "SortComparator", "SQLOrder" -> "Use @OrderBy";
      default -> "Remove it, and say the same in Jakarta Persistence or in your own code";
    };
  }
}

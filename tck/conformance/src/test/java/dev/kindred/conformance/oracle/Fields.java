package dev.kindred.conformance.oracle;

import jakarta.persistence.Entity;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The fields of the model's classes, by what queries can do with them. */
final class Fields {
  private Fields() {}

  static List<Field> of(Class<?> type, Predicate<Field> wanted) {
    return Stream.<Class<?>>iterate(
            type, each -> each.getEnclosingClass() == Company.class, Class::getSuperclass)
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .filter(
            field ->
                !Modifier.isStatic(field.getModifiers())
                    && !field.getName().startsWith("dn")
                    && wanted.test(field))
        .sorted(Comparator.comparing(Field::getName))
        .toList();
  }

  static boolean isEntity(Class<?> type) {
    return type.isAnnotationPresent(Entity.class);
  }

  static boolean isPlural(Field field) {
    return field.getGenericType() instanceof ParameterizedType;
  }

  /** Returns the boxed class of a field's value, or of its elements. */
  static Class<?> held(Field field) {
    if (field.getGenericType() instanceof ParameterizedType generic) {
      return (Class<?>)
          generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1];
    }
    return MethodType.methodType(field.getType()).wrap().returnType();
  }

  /**
   * Hibernate joins the inverse side of a one-to-one even to compare it, or compares the wrong id.
   */
  static boolean isInverse(Field field) {
    return field.getType() == Company.Desk.class;
  }

  static Class<?> root(Class<?> entity) {
    return isEntity(entity.getSuperclass()) ? root(entity.getSuperclass()) : entity;
  }
}

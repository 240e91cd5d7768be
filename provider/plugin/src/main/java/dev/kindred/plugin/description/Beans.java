package dev.kindred.plugin.description;

import dev.kindred.plugin.mapping.MappingException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the fields and the JavaBean properties of classes. */
public final class Beans {
  private record Declared(Map<String, Field> fields, Map<String, Method> getters) {}

  private static final ClassValue<Declared> DECLARED =
      new ClassValue<>() {
        @Override
        protected Declared computeValue(Class<?> type) {
          return new Declared(
              Collections.unmodifiableMap(findFields(type)),
              Collections.unmodifiableMap(findGetters(type)));
        }
      };

  private Beans() {}

  /** Returns the name of a field, or of the property that a getter reads. */
  public static String nameOf(Member member) {
    if (member instanceof Field) {
      return member.getName();
    }
    String suffix = suffix(member);
    boolean acronym =
        suffix.length() > 1
            && Character.isUpperCase(suffix.charAt(0))
            && Character.isUpperCase(suffix.charAt(1));
    return acronym ? suffix : Character.toLowerCase(suffix.charAt(0)) + suffix.substring(1);
  }

  /** Returns the erased type of a field or getter. */
  public static Class<?> typeOf(Member member) {
    return member instanceof Field field ? field.getType() : ((Method) member).getReturnType();
  }

  /** Returns the instance fields that a class's source declares, by name. */
  public static Map<String, Field> fields(Class<?> type) {
    return DECLARED.get(type).fields();
  }

  private static Map<String, Field> findFields(Class<?> type) {
    Map<String, Field> fields = new LinkedHashMap<>();
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())
          && !field.isSynthetic()
          && !field.getName().matches("dn(StateManager|Flags|DetachedState)")) {
        fields.put(field.getName(), field);
      }
    }
    return fields;
  }

  /**
   * Returns the getters that a class declares, by property. Of a pair, the annotated one counts.
   */
  public static Map<String, Method> getters(Class<?> type) {
    return DECLARED.get(type).getters();
  }

  private static Map<String, Method> findGetters(Class<?> type) {
    Map<String, Method> getters = new TreeMap<>();
    for (Method method : type.getDeclaredMethods()) {
      Class<?> result = method.getReturnType();
      boolean flag = result == boolean.class || result == Boolean.class;
      if (!Modifier.isStatic(method.getModifiers())
          && !method.isSynthetic()
          && method.getParameterCount() == 0
          && result != void.class
          && method.getName().matches(flag ? "(get|is).+" : "get.+")) {
        getters.merge(
            nameOf(method),
            method,
            BinaryOperator.maxBy(
                Comparator.<Method>comparingInt(getter -> getter.getAnnotations().length)
                    .thenComparing(Method::getName)));
      }
    }
    return getters;
  }

  /** Returns the setter that a getter's class declares for it, or null. */
  public static @Nullable Method setter(Method getter) {
    Method setter =
        method(getter.getDeclaringClass(), "set" + suffix(getter), getter.getReturnType());
    return setter != null && setter.getReturnType() == void.class ? setter : null;
  }

  /** Returns a method that a class declares, or null. */
  public static @Nullable Method method(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  /** Returns a class without initialising it, or null if there is none. */
  public static @Nullable Class<?> find(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** Returns the field, or else the getter, that a class declares or inherits, or null. */
  public static @Nullable Member member(Class<?> type, String name) {
    Member found =
        fields(type).containsKey(name) ? fields(type).get(name) : getters(type).get(name);
    return found != null || type.getSuperclass() == null
        ? found
        : member(type.getSuperclass(), name);
  }

  /** Returns the maker of a class's objects through its constructor without parameters. */
  public static Supplier<Object> maker(Class<?> type) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return () -> construct(constructor);
    } catch (NoSuchMethodException e) {
      throw new MappingException(
          type.getName(), "has no constructor without parameters", "Add one; it may be private");
    }
  }

  /** Calls an accessible constructor. */
  public static Object construct(Constructor<?> constructor, @Nullable Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new MappingException(
          constructor.getName(),
          "could not be constructed",
          "Correct the constructor, or the stored values",
          e.getCause() == null ? e : e.getCause());
    }
  }

  private static String suffix(Member getter) {
    return getter.getName().substring(getter.getName().startsWith("is") ? 2 : 3);
  }
}

package dev.kindred.plugin.description;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A type whose variables are replaced by what they stand for, or else by their bounds. */
public record GenericType(Class<?> raw, List<GenericType> arguments) {
  /** Returns a class without arguments. */
  public static GenericType of(Class<?> type) {
    return new GenericType(type, List.of());
  }

  /** Returns the type of a field or getter of this type or of a superclass. */
  public GenericType typeOf(Member member) {
    return resolve(
        member instanceof Field field
            ? field.getGenericType()
            : ((Method) member).getGenericReturnType(),
        bindings());
  }

  /** Returns what a parameter of a supertype stands for. */
  public GenericType argument(Class<?> supertype, int position) {
    return resolve(supertype.getTypeParameters()[position], bindings());
  }

  /** Returns the classes that the arguments name, at any depth. */
  public List<Class<?>> argumentClasses() {
    List<Class<?>> classes = new ArrayList<>();
    for (GenericType argument : arguments) {
      classes.add(argument.raw);
      classes.addAll(argument.argumentClasses());
    }
    return classes;
  }

  private Map<Type, GenericType> bindings() {
    Map<Type, GenericType> bindings = new HashMap<>();
    bind(bindings);
    return bindings;
  }

  private void bind(Map<Type, GenericType> bindings) {
    for (int i = 0; i < arguments.size(); i++) {
      bindings.put(raw.getTypeParameters()[i], arguments.get(i));
    }
    Stream.concat(
            Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
        .forEach(supertype -> resolve(supertype, bindings).bind(bindings));
  }

  private static GenericType resolve(Type type, Map<Type, GenericType> bindings) {
    if (type instanceof ParameterizedType generic) {
      return new GenericType(
          (Class<?>) generic.getRawType(),
          Stream.of(generic.getActualTypeArguments())
              .map(argument -> resolve(argument, bindings))
              .toList());
    } else if (type instanceof TypeVariable<?> variable) {
      // A bound may mention its own variable, so its arguments are dropped.
      Type bound = variable.getBounds()[0];
      GenericType known = bindings.get(variable);
      return known != null
          ? known
          : resolve(
              bound instanceof ParameterizedType generic ? generic.getRawType() : bound, bindings);
    } else if (type instanceof WildcardType wildcard) {
      return resolve(wildcard.getUpperBounds()[0], bindings);
    } else if (type instanceof GenericArrayType array) {
      return of(resolve(array.getGenericComponentType(), bindings).raw.arrayType());
    }
    return of((Class<?>) type);
  }
}

package dev.kindred.jdo.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.result.Output;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.jdo.JDOUserException;
import org.jspecify.annotations.Nullable;

/** Makes the results of a query instances of its result class, by the rules of JDO. */
final class JdoResultClass {
  private interface Setter {
    void set(Object result, @Nullable Object value) throws ReflectiveOperationException;
  }

  private JdoResultClass() {}

  /**
   * Returns the output for a class, or for none.
   *
   * @param names by which the fields or the keys of the class take the values
   * @throws InvalidQueryException if the class cannot take them
   */
  static Output of(
      List<Output> items, List<@Nullable String> names, @Nullable Class<?> resultClass) {
    Class<?> wanted = resultClass == null ? Object.class : Constructors.boxed(resultClass);
    List<Class<?>> types = items.stream().<Class<?>>map(Output::javaClass).toList();
    if (items.size() == 1 && wanted.isAssignableFrom(types.get(0))) {
      return items.get(0);
    } else if (wanted == Object.class || wanted == Object[].class) {
      return new Output.Composite(Object[].class, items, Output.Maker.ARRAY);
    } else if (items.size() == 1
        && Constructors.fit(types.get(0), wanted) < Constructors.NO_FIT
        && !Map.class.isAssignableFrom(wanted)) {
      return new Output.Composite(
          wanted, items, (parts, instances) -> Constructors.adapt(parts[0], wanted));
    } else if (wanted == Map.class) {
      return new Output.Composite(wanted, items, Constructors.maker(wanted, types, names));
    }
    Output.Maker positional =
        wanted.getName().startsWith("java.") || !takesWithoutNarrowing(wanted, types)
            ? null
            : Constructors.find(wanted, types);
    return new Output.Composite(
        wanted, items, positional != null ? positional : byName(wanted, types, names));
  }

  private static boolean takesWithoutNarrowing(Class<?> type, List<Class<?>> values) {
    return Stream.of(type.getDeclaredConstructors())
        .map(Constructor::getParameterTypes)
        .anyMatch(
            parameters ->
                parameters.length == values.size()
                    && IntStream.range(0, parameters.length)
                        .allMatch(
                            i ->
                                Constructors.fit(values.get(i), parameters[i])
                                    != Constructors.NARROWS));
  }

  private static Output.Maker byName(
      Class<?> type, List<Class<?>> values, List<@Nullable String> names) {
    Output.Maker empty = Constructors.maker(type, List.of(), List.of());
    List<Setter> setters =
        IntStream.range(0, values.size())
            .mapToObj(i -> setter(type, String.valueOf(names.get(i)), values.get(i)))
            .toList();
    return (parts, instances) -> {
      Object result = requireNonNull(empty.make(new Object[0], instances));
      try {
        for (int i = 0; i < parts.length; i++) {
          setters.get(i).set(result, parts[i]);
        }
      } catch (ReflectiveOperationException e) {
        throw new JDOUserException("A " + type.getName() + " did not take a result.", e);
      }
      return result;
    };
  }

  private static Setter setter(Class<?> type, String name, Class<?> value) {
    Method setter =
        Stream.of(type.getMethods())
            .filter(
                method ->
                    method.getName().equalsIgnoreCase("set" + name)
                        && method.getParameterCount() == 1
                        && Constructors.fit(value, method.getParameterTypes()[0])
                            < Constructors.NO_FIT
                        && method.trySetAccessible())
            .min(
                Comparator.comparingInt(
                    method -> Constructors.fit(value, method.getParameterTypes()[0])))
            .orElse(null);
    for (Field field : type.getFields()) {
      if (field.getName().equals(name)
          && Constructors.fit(value, field.getType()) < Constructors.NO_FIT
          && field.trySetAccessible()) {
        return (result, given) -> field.set(result, Constructors.adapt(given, field.getType()));
      }
    }
    if (setter != null) {
      return (result, given) ->
          setter.invoke(result, Constructors.adapt(given, setter.getParameterTypes()[0]));
    }
    Method put =
        Stream.of(type.getMethods())
            .filter(
                method ->
                    method.getName().equals("put")
                        && List.of(method.getParameterTypes())
                            .equals(List.of(Object.class, Object.class))
                        && method.trySetAccessible())
            .findAny()
            .orElseThrow(
                () ->
                    new InvalidQueryException(
                        "%s has no constructor for the results, and no public field, setter or put method for the %s '%s'; add one, or give the result an alias"
                            .formatted(type.getName(), value.getSimpleName(), name)));
    return (result, given) -> put.invoke(result, name, given);
  }
}

package dev.kindred.query.result;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.datastore.QueryFailedException;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Casts;
import dev.kindred.query.function.Times;
import dev.kindred.query.tree.Node;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the way to make an object of the application's class from a query's values. */
public final class Constructors {
  /** The fit of a value that a parameter cannot take. */
  public static final int NO_FIT = 1_000;

  /** The fit of a number that a narrower parameter may be unable to hold. */
  public static final int NARROWS = 4;

  private static final List<Class<?>> BY_WIDTH =
      List.of(
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          BigInteger.class,
          Float.class,
          Double.class,
          BigDecimal.class);

  private Constructors() {}

  /**
   * Returns the maker for a class: a list of the values, a map by their aliases, or a constructor.
   *
   * @throws InvalidQueryException if it has no constructor for the values
   */
  public static Output.Maker maker(
      Class<?> type, List<Class<?>> values, List<@Nullable String> aliases) {
    if (type == Object[].class) {
      return Output.Maker.ARRAY;
    } else if (type == List.class) {
      return (parts, instances) -> Arrays.asList(parts);
    } else if (type == Map.class) {
      return (parts, instances) -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < parts.length; i++) {
          map.put(requireNonNullElse(aliases.get(i), String.valueOf(i)), parts[i]);
        }
        return map;
      };
    }
    Output.Maker maker = find(type, values);
    if (maker == null) {
      throw new InvalidQueryException(
          "%s has no constructor that takes (%s); add one, or select what one takes"
              .formatted(
                  type.getName(),
                  Node.describe(values.stream().map(Class::getSimpleName).toList())));
    }
    return maker;
  }

  /** Returns the maker that calls the best constructor for values of some classes, or null. */
  public static Output.@Nullable Maker find(Class<?> type, List<Class<?>> values) {
    Constructor<?> best =
        Stream.of(type.getDeclaredConstructors())
            .filter(
                constructor ->
                    fit(constructor, values) < NO_FIT
                        && !Modifier.isAbstract(type.getModifiers())
                        && constructor.trySetAccessible())
            .min(
                Comparator.<Constructor<?>>comparingInt(constructor -> fit(constructor, values))
                    .thenComparing(Constructor::toString))
            .orElse(null);
    if (best == null) {
      return null;
    }
    Class<?>[] parameters = best.getParameterTypes();
    return (parts, instances) -> {
      try {
        for (int i = 0; i < parts.length; i++) {
          parts[i] = adapt(parts[i], parameters[i]);
        }
        return best.newInstance(parts);
      } catch (ReflectiveOperationException | IllegalArgumentException | ArithmeticException e) {
        Throwable cause = requireNonNullElse(e.getCause(), e);
        throw new QueryFailedException(best + " failed for a result: " + cause, cause);
      }
    };
  }

  private static int fit(Constructor<?> constructor, List<Class<?>> values) {
    Class<?>[] parameters = constructor.getParameterTypes();
    return parameters.length != values.size()
        ? NO_FIT
        : IntStream.range(0, parameters.length).map(i -> fit(values.get(i), parameters[i])).sum();
  }

  /** Ranks how well a value of one class suits a parameter or field of another; less is better. */
  public static int fit(Class<?> value, Class<?> parameter) {
    Class<?> wanted = boxed(parameter);
    if (wanted.isAssignableFrom(value)) {
      return wanted == value ? 0 : wanted == Object.class ? 2 : 1;
    } else if (Casts.isNumeric(value) && Casts.isNumeric(wanted)) {
      boolean widens = BY_WIDTH.indexOf(value) < BY_WIDTH.indexOf(wanted);
      return widens ? 3 : Casts.isWhole(wanted) == Casts.isWhole(value) ? NARROWS : NO_FIT;
    }
    return value.isAssignableFrom(wanted) || Times.isTemporal(value) && Times.isTemporal(wanted)
        ? 5
        : NO_FIT;
  }

  /** Converts a value for a parameter or field that it {@link #fit}s. */
  public static @Nullable Object adapt(@Nullable Object value, Class<?> parameter) {
    if (value == null && parameter.isPrimitive()) {
      throw new IllegalArgumentException("null is no " + parameter + "; use its box, or COALESCE");
    }
    return value == null ? null : Casts.convert(value, boxed(parameter));
  }

  /** Returns the box of a primitive type, and any other type as it is. */
  public static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }
}

package dev.kindred.jdo.query;

import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.bind.QueryParameter;
import dev.kindred.query.jdoql.Jdoql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** The parameter values of one execution, by name. */
final class JdoqlArguments {
  private final Map<String, @Nullable Object> byName = new HashMap<>();

  /**
   * Matches values with parameters.
   *
   * @param types the parameters in order, with their declared types or Object
   * @param given the values, each under its parameter's name or its position from 0
   */
  JdoqlArguments(Map<String, Class<?>> types, Map<?, ?> given) {
    int position = 0;
    for (Map.Entry<String, Class<?>> parameter : types.entrySet()) {
      String name = parameter.getKey();
      Object key = given.containsKey(name) ? name : position;
      if (!given.containsKey(key)) {
        throw new IllegalArgumentException("Parameter " + name + " has no value");
      }
      byName.put(name, checked(name, parameter.getValue(), given.get(key)));
      position++;
    }
    if (given.size() > types.size()) {
      throw new IllegalArgumentException(
          "The query has the parameters %s, but was given values for %s"
              .formatted(types.keySet(), given.keySet()));
    }
  }

  private static @Nullable Object checked(String name, Class<?> declared, @Nullable Object value) {
    Class<?> type = ScalarTypes.boxed(declared);
    boolean fits =
        value == null
            ? !declared.isPrimitive()
            : type.isInstance(value)
                || value instanceof Number && Number.class.isAssignableFrom(type);
    if (!fits) {
      throw new IllegalArgumentException(
          "Parameter %s is declared as %s, but its value is %s"
              .formatted(
                  name,
                  declared.getName(),
                  value == null ? null : "a " + value.getClass().getName()));
    }
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }

  /** Refuses the objects of other managers. */
  void requireOwn(UnitOfWork work) {
    byName.forEach(
        (name, value) -> {
          if (value instanceof Persistable object
              && object.dnIsPersistent()
              && work.managed(value) == null) {
            throw new IllegalArgumentException(
                "Parameter "
                    + name
                    + " belongs to another PersistenceManager; find it in this one by its id");
          }
        });
  }

  @Nullable Object[] valuesFor(BoundQuery query, @Nullable List<Object> candidates) {
    byName.put(Jdoql.CANDIDATES, candidates);
    @Nullable Object[] values = new Object[query.parameters().size()];
    for (QueryParameter parameter : query.parameters()) {
      values[parameter.index()] = byName.get(parameter.toString().substring(1));
    }
    return values;
  }

  /** Returns an end of the range: the value of a parameter if one is named, or else a number. */
  long rangeEnd(@Nullable String parameter, long number) {
    Object value = parameter == null ? (Object) number : byName.get(parameter);
    if (value instanceof Number end
        && end.longValue() >= 0
        && end.doubleValue() == (double) end.longValue()) {
      return end.longValue();
    }
    throw new IllegalArgumentException(
        "The ends of a range must be whole numbers from 0, not " + value);
  }
}

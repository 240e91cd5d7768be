package dev.kindred.jpa.query;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.function.Times;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.result.Output;
import jakarta.persistence.Tuple;
import jakarta.persistence.TupleElement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the results of a query instances of the class that the application asks for. */
final class ResultForm {
  private ResultForm() {}

  /**
   * Returns the output for a class.
   *
   * @throws InvalidQueryException if the query has no such form
   */
  static Output of(BoundQuery query, Class<?> resultClass) {
    List<Output> items = query.outputs();
    Class<?> wanted = Constructors.boxed(resultClass);
    if (query.change() != null && wanted != Object.class) {
      throw new InvalidQueryException(
          "An UPDATE or a DELETE has no results; create it without a result class");
    } else if (wanted == Tuple.class) {
      List<TupleElement<?>> elements =
          IntStream.range(0, items.size())
              .<TupleElement<?>>mapToObj(
                  i -> new ResultTuple.Element<>(items.get(i).javaClass(), query.aliases().get(i)))
              .toList();
      return tuples(query, elements, query.aliases());
    } else if (items.size() == 1
        && (wanted.isAssignableFrom(items.get(0).javaClass())
            || items.get(0).javaClass().isAssignableFrom(wanted) && !wanted.isArray())) {
      return items.get(0);
    } else if (wanted == Object.class || wanted == Object[].class) {
      return new Output.Composite(Object[].class, items, Output.Maker.ARRAY);
    }
    return constructed(items, query.aliases(), wanted);
  }

  /** Returns the output that makes an array or an object of a class from some items. */
  static Output constructed(List<Output> items, List<@Nullable String> aliases, Class<?> wanted) {
    List<Class<?>> types = items.stream().<Class<?>>map(Output::javaClass).toList();
    if (wanted.isArray()) {
      return new Output.Composite(
          wanted,
          items,
          (parts, instances) ->
              Arrays.copyOf(parts, parts.length, wanted.asSubclass(Object[].class)));
    } else if (items.size() == 1 && Times.isTemporal(wanted) && Times.isTemporal(types.get(0))) {
      return new Output.Composite(
          wanted, items, (parts, instances) -> Constructors.adapt(parts[0], wanted));
    } else if (wanted != List.class
        && wanted != Map.class
        && (wanted.getName().startsWith("java.") || Constructors.find(wanted, types) == null)) {
      throw new InvalidQueryException(
          "The results are of type %s, not %s; ask for that type, or for a class with a constructor that takes it"
              .formatted(
                  String.join(", ", types.stream().map(Class::getTypeName).toList()),
                  wanted.getTypeName()));
    }
    return new Output.Composite(wanted, items, Constructors.maker(wanted, types, aliases));
  }

  /** Returns the output of tuples that have an element and an alias, or null, for each item. */
  static Output tuples(
      BoundQuery query, List<TupleElement<?>> elements, List<@Nullable String> aliases) {
    return new Output.Composite(
        Tuple.class,
        query.outputs(),
        (parts, instances) -> new ResultTuple(elements, aliases, parts));
  }
}

package dev.kindred.query.bind;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.exec.Place;
import dev.kindred.query.function.Casts;
import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.ValueSet;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query's literals and parameters into operands, and gathers what each run must compute.
 */
final class Arguments {
  /** The type of a value of which only being null matters. */
  static final DataType PRESENCE = new Given(Object.class, value -> true);

  /** What an argument is taken to be in a plan that is shown before it has a value. */
  private static final Object TYPICAL = "a%";

  final Map<String, QueryParameter> parameters = new LinkedHashMap<>();
  final List<Input> inputs = new ArrayList<>();
  final List<Object> samples = new ArrayList<>();

  /** Give the places in the results where a run starts and ends, if parameters can hold cursors. */
  @Nullable Function<@Nullable Object[], Place> start;

  @Nullable Function<@Nullable Object[], Place> end;

  /** Equal uses share an argument, so that a result can equal what its query groups by. */
  private final Map<List<Object>, Expression> known = new HashMap<>();

  /** A type whose values are never compared with stored ones. */
  record Given(Class<?> javaClass, UnaryOperator<Object> form) implements DataType {
    @Override
    public Object toStored(Object value) {
      return form.apply(value);
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      return stored;
    }
  }

  /** Returns the parameter with a label, which is added on its first mention. */
  Term.Parameter parameter(String label, Class<?> declared) {
    QueryParameter parameter =
        parameters.computeIfAbsent(
            label, name -> new QueryParameter(parameters.size(), name, declared));
    return new Term.Parameter(parameter, label, declared, value -> value);
  }

  /** Returns something that is read from a constant or a parameter, and is null if that is. */
  static Term derived(
      Term source, String name, Class<?> type, Function<Object, @Nullable Object> read) {
    UnaryOperator<@Nullable Object> orNull = value -> value == null ? null : read.apply(value);
    if (source instanceof Term.Parameter whole) {
      return new Term.Parameter(
          whole.parameter(),
          whole.label() + "." + name,
          type,
          value -> orNull.apply(whole.read().apply(value)));
    }
    return new Term.Constant(orNull.apply(((Term.Constant) source).value()), null);
  }

  /** Returns a constant, a name or a parameter in the stored form of a type. */
  Expression value(Term.Flexible term, DataType type) {
    if (!(term instanceof Term.Parameter parameter)) {
      return new Expression.Literal(literal(term, type));
    }
    return known.computeIfAbsent(
        List.of(parameter.label(), type),
        key ->
            argument(
                parameter.label(),
                use(parameter, type.javaClass(), value -> Operands.stored(value, type)),
                TYPICAL));
  }

  private static @Nullable Object literal(Term term, DataType type) {
    if (term instanceof Term.Constant constant) {
      return Operands.literal(constant.value(), type);
    }
    Term.Name name = (Term.Name) term;
    if (!type.javaClass().isEnum()) {
      throw name.unknown();
    }
    return type.toStored(Operands.constant(name.text(), type.javaClass()));
  }

  /** Returns the set of some constants and parameters, of which each may stand for many. */
  Expression set(List<Term> items, DataType type, Logic logic) {
    List<@Nullable Object> written = new ArrayList<>();
    List<Input> given = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (Term item : items) {
      if (item instanceof Term.Parameter parameter) {
        labels.add(parameter.label());
        given.add(
            use(
                parameter,
                type.javaClass(),
                value -> logic == Logic.JAVA ? javaElements(value, type) : elements(value, type)));
      } else if (item instanceof Term.Constant constant && isMany(constant.value(), type)) {
        written.addAll(elements(constant.value(), type));
      } else {
        written.add(literal(item, type));
      }
    }
    if (given.isEmpty()) {
      return new Expression.Literal(new ValueSet(written));
    }
    Input union =
        values -> {
          List<@Nullable Object> all = new ArrayList<>(written);
          given.forEach(part -> all.addAll((List<?>) requireNonNull(part.compute(values))));
          return new ValueSet(all);
        };
    String name = items.size() == 1 ? labels.get(0) : "(" + labels.get(0) + ", ...)";
    return known.computeIfAbsent(
        List.of(labels, written, type),
        key -> argument(name, union, new ValueSet(List.of(TYPICAL))));
  }

  /** JDOQL's contains takes a collection, and a null one is empty. */
  private static List<@Nullable Object> javaElements(@Nullable Object value, DataType type) {
    if (value != null && !isMany(value, type)) {
      throw new InvalidQueryException(
          "contains needs a collection, not a " + value.getClass().getTypeName());
    }
    return value == null ? List.of() : elements(value, type);
  }

  private static boolean isMany(@Nullable Object value, DataType type) {
    return value != null
        && (value instanceof Iterable || value instanceof Map || value.getClass().isArray())
        && (type == DataType.ANY || !type.javaClass().isInstance(value));
  }

  /** Returns the elements of a collection or an array, the values of a map, or a single value. */
  static List<@Nullable Object> elementsOf(@Nullable Object value) {
    List<@Nullable Object> elements = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      elements.addAll(map.values());
    } else if (value instanceof Iterable<?> many) {
      many.forEach(elements::add);
    } else if (value != null && value.getClass().isArray()) {
      IntStream.range(0, Array.getLength(value)).forEach(i -> elements.add(Array.get(value, i)));
    } else {
      elements.add(value);
    }
    return elements;
  }

  private static List<@Nullable Object> elements(@Nullable Object value, DataType type) {
    List<@Nullable Object> elements =
        isMany(value, type) ? elementsOf(value) : new ArrayList<>(Collections.singleton(value));
    elements.replaceAll(element -> Operands.stored(element, type));
    return elements;
  }

  /** Returns an offset or a limit, as a Long. */
  Expression rowCount(Term term) {
    UnaryOperator<@Nullable Object> count =
        value -> {
          if (value instanceof Number number
              && number.longValue() >= 0
              && number.doubleValue() == (double) number.longValue()) {
            return number.longValue();
          }
          throw new InvalidQueryException("A number of rows must be a whole number from 0");
        };
    return term instanceof Term.Parameter parameter
        ? argument(parameter.label(), use(parameter, Long.class, count), 1L)
        : new Expression.Literal(
            count.apply(term instanceof Term.Constant constant ? constant.value() : null));
  }

  /** Returns the count of an offset or a limit, and notes where its cursor would come from. */
  Expression position(List<Term> parts, boolean ends, boolean resumable) {
    List<Input> given =
        parts.stream()
            .<Input>map(
                part ->
                    part instanceof Term.Parameter parameter
                        ? use(
                            parameter,
                            Object.class,
                            value -> {
                              Place.of(Collections.singletonList(value));
                              return value;
                            })
                        : values -> ((Term.Constant) part).value())
            .toList();
    Function<@Nullable Object[], Place> place =
        values -> Place.of(given.stream().map(part -> part.compute(values)).toList());
    long otherwise = ends ? Long.MAX_VALUE : 0;
    if (parts.stream().noneMatch(Term.Parameter.class::isInstance)) {
      return new Expression.Literal(place.apply(new Object[0]).countOr(otherwise));
    } else if (resumable && ends) {
      end = place;
    } else if (resumable) {
      start = place;
    }
    return argument(
        ends ? "the limit" : "the offset",
        values -> {
          Place found = place.apply(values);
          if (!resumable && found.cursor() != null) {
            throw InvalidQueryException.unsupported(
                "a cursor in an aggregation of mapped objects",
                "run it through Kindred.datastore(factory)");
          }
          return found.countOr(otherwise);
        },
        1L);
  }

  /** Returns the time at which a run starts. */
  Expression now(DataType type) {
    return known.computeIfAbsent(
        List.of("now", type),
        key ->
            argument(
                "now",
                values -> type.toStored(Casts.convert(Instant.now(), type.javaClass())),
                TYPICAL));
  }

  /** Returns a stored value that a run is given after the values of the parameters. */
  Expression afterParameters(String label) {
    return argument(label, values -> values[values.length - 1], TYPICAL);
  }

  private static Input use(
      Term.Parameter term, Class<?> expected, UnaryOperator<@Nullable Object> conversion) {
    boolean whole = term.label().equals(term.parameter().toString());
    return term.parameter()
        .use(whole ? expected : Object.class, value -> conversion.apply(term.read().apply(value)));
  }

  private Expression argument(String label, Input input, Object sample) {
    inputs.add(input);
    samples.add(sample);
    return new Expression.Argument(inputs.size() - 1, label);
  }
}

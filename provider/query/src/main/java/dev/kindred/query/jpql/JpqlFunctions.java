package dev.kindred.query.jpql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.syntax.Syntax;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names by which JPQL, and the Criteria API's {@code function}, call functions and types. */
public final class JpqlFunctions {
  private static final Map<String, ScalarFunction> SCALARS = new TreeMap<>();
  private static final Map<String, Class<?>> TYPES = new TreeMap<>();
  private static final Set<ScalarFunction> UNNAMED =
      EnumSet.of(
          ScalarFunction.ADD,
          ScalarFunction.SUBTRACT,
          ScalarFunction.MULTIPLY,
          ScalarFunction.DIVIDE,
          ScalarFunction.NEGATE,
          ScalarFunction.TRIM_BLANKS,
          ScalarFunction.LATER,
          ScalarFunction.EARLIER,
          ScalarFunction.ELAPSED,
          ScalarFunction.IN_UNITS,
          ScalarFunction.EXACT_SECOND);
  private static final List<String> OTHERS =
      List.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "id",
          "version",
          "type",
          "size",
          "key",
          "value",
          "entry",
          "index",
          "object",
          "coalesce",
          "nullif",
          "function",
          "str",
          "ifnull",
          "elements",
          "ordinal",
          "now",
          "every",
          "any");

  static {
    EnumSet.complementOf(EnumSet.copyOf(UNNAMED))
        .forEach(function -> SCALARS.put(function.toString(), function));
    SCALARS.putAll(
        Map.of(
            "second",
            ScalarFunction.EXACT_SECOND,
            "ceil",
            ScalarFunction.CEILING,
            "pow",
            ScalarFunction.POWER,
            "substr",
            ScalarFunction.SUBSTRING,
            "trunc",
            ScalarFunction.TRUNCATE,
            "character_length",
            ScalarFunction.LENGTH,
            "char_length",
            ScalarFunction.LENGTH));
    SCALARS.putAll(
        Map.of(
            "dateadd",
            ScalarFunction.TIMESTAMPADD,
            "datediff",
            ScalarFunction.TIMESTAMPDIFF,
            "day_of_month",
            ScalarFunction.DAY,
            "week_of_year",
            ScalarFunction.WEEK));
    List.of(
            String.class,
            Character.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            java.sql.Date.class,
            java.sql.Time.class,
            java.sql.Timestamp.class)
        .forEach(type -> TYPES.put(type.getSimpleName().toLowerCase(Locale.ROOT), type));
    TYPES.putAll(
        Map.of(
            "text",
            String.class,
            "varchar",
            String.class,
            "char",
            Character.class,
            "int",
            Integer.class,
            "bigint",
            Long.class,
            "decimal",
            BigDecimal.class,
            "numeric",
            BigDecimal.class));
  }

  private JpqlFunctions() {}

  /**
   * Returns a call of a function by its name.
   *
   * @throws InvalidQueryException if there is none, or it takes other arguments
   */
  public static Syntax call(String name, List<Syntax> arguments) {
    return call(name, false, false, arguments);
  }

  static Syntax call(String written, boolean star, boolean distinct, List<Syntax> arguments) {
    String name = written.toLowerCase(Locale.ROOT);
    int position = OTHERS.indexOf(name);
    if (position >= 0 && position < Aggregator.values().length) {
      Aggregator function = Aggregator.valueOf(name.toUpperCase(Locale.ROOT));
      return new Syntax.Aggregate(
          function,
          distinct,
          star && function == Aggregator.COUNT ? null : counted(1, name, arguments).get(0));
    } else if (position < 0 && !SCALARS.containsKey(name)) {
      throw InvalidQueryException.unknown(
          "function", written, Stream.concat(OTHERS.stream(), SCALARS.keySet().stream()).toList());
    } else if (star || distinct) {
      throw new InvalidQueryException("Only COUNT takes *, and only an aggregate DISTINCT");
    }
    return switch (name) {
      case "id", "version", "type", "size", "key", "value", "entry", "index" ->
          new Syntax.AspectOf(
              Syntax.Aspect.valueOf(name.toUpperCase(Locale.ROOT)),
              counted(1, name, arguments).get(0));
      case "now" -> {
        counted(0, name, arguments);
        yield JpqlTimes.now(name);
      }
      case "ordinal" -> new Syntax.Cast(counted(1, name, arguments).get(0), Integer.class);
      case "every", "any" ->
          new Syntax.Aggregate(
              name.equals("any") ? Aggregator.MAX : Aggregator.MIN,
              false,
              new Syntax.And(counted(1, name, arguments)));
      case "object", "elements" -> counted(1, name, arguments).get(0);
      case "str" -> new Syntax.Cast(counted(1, name, arguments).get(0), String.class);
      case "nullif" -> Syntax.nullIf(counted(2, name, arguments).get(0), arguments.get(1));
      case "coalesce", "ifnull" ->
          new Syntax.Coalesce(counted(Math.max(1, arguments.size()), name, arguments));
      case "function" -> named(arguments);
      default -> scalar(requireNonNull(SCALARS.get(name)), arguments);
    };
  }

  private static Syntax scalar(ScalarFunction function, List<Syntax> arguments) {
    if (function == ScalarFunction.TRUNCATE
        && arguments.size() == 2
        && JpqlTimes.isUnit(arguments.get(1))) {
      return JpqlTimes.call(ScalarFunction.DATE_TRUNC, List.of(arguments.get(1), arguments.get(0)));
    }
    return function.argument(0) == ScalarFunction.Argument.UNIT
        ? JpqlTimes.call(function, arguments)
        : new Syntax.Call(function, arguments);
  }

  /** Returns an aggregate of only the rows that meet a condition. */
  static Syntax filtered(Syntax call, Syntax condition) {
    if (!(call instanceof Syntax.Aggregate all)) {
      throw new InvalidQueryException("Only an aggregate takes FILTER");
    }
    Syntax value = requireNonNullElse(all.argument(), new Syntax.Constant(1));
    return new Syntax.Aggregate(
        all.function(),
        all.distinct(),
        new Syntax.Case(List.of(new Syntax.When(condition, value)), new Syntax.Constant(null)));
  }

  private static Syntax named(List<Syntax> arguments) {
    if (arguments.isEmpty()
        || !(arguments.get(0) instanceof Syntax.Constant first
            && first.value() instanceof String name)) {
      throw new InvalidQueryException(
          "FUNCTION takes the name of a function in quotes, and then its arguments");
    }
    return call(name, arguments.subList(1, arguments.size()));
  }

  private static List<Syntax> counted(int wanted, String name, List<Syntax> arguments) {
    if (arguments.size() != wanted) {
      throw new InvalidQueryException(
          "The function %s does not take %d arguments".formatted(name, arguments.size()));
    }
    return arguments;
  }

  /**
   * Returns the function that extracts a field of a date or a time.
   *
   * @throws InvalidQueryException if there is no such field
   */
  public static ScalarFunction timeField(String name) {
    ScalarFunction function = SCALARS.get(name.toLowerCase(Locale.ROOT));
    if (!isTimeField(function)) {
      throw InvalidQueryException.unknown(
          "field of a date or time",
          name,
          SCALARS.keySet().stream().filter(each -> isTimeField(SCALARS.get(each))).toList());
    }
    return requireNonNull(function);
  }

  private static boolean isTimeField(@Nullable ScalarFunction function) {
    return function != null
        && function.argument(0) == ScalarFunction.Argument.TIME
        && function.takes(1);
  }

  static Class<?> castTarget(String name) {
    Class<?> type =
        TYPES.get(
            name.substring(name.lastIndexOf('.') + 1).replace("_", "").toLowerCase(Locale.ROOT));
    if (type == null) {
      throw InvalidQueryException.unknown("type", name, TYPES.keySet());
    }
    return type;
  }
}

package dev.kindred.query.jdoql;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.syntax.Syntax.Call;
import dev.kindred.query.tree.Operator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java methods that JDOQL can call, in terms of the functions that all languages share. */
final class JdoqlMethods {
  private interface Method {
    /** Takes the target, the arguments, and a name that no other variable of the query has. */
    Syntax call(Syntax target, List<Syntax> arguments, String variable);
  }

  /** By name and number of arguments. */
  private static final Map<String, Method> METHODS = new TreeMap<>();

  private static final Map<String, ScalarFunction> MATH =
      new TreeMap<>(
          Map.of(
              "abs",
              ScalarFunction.ABS,
              "ceil",
              ScalarFunction.CEILING,
              "floor",
              ScalarFunction.FLOOR,
              "log",
              ScalarFunction.LN,
              "pow",
              ScalarFunction.POWER,
              "min",
              ScalarFunction.LEAST,
              "max",
              ScalarFunction.GREATEST,
              "round",
              ScalarFunction.ROUND));
  private static final Syntax ONE = new Syntax.Constant(1);

  static {
    Stream.of(
            ScalarFunction.SQRT,
            ScalarFunction.EXP,
            ScalarFunction.LOG10,
            ScalarFunction.SIN,
            ScalarFunction.COS,
            ScalarFunction.TAN,
            ScalarFunction.ASIN,
            ScalarFunction.ACOS,
            ScalarFunction.ATAN)
        .forEach(function -> MATH.put(function.toString(), function));
    strings();
    collections();
    times();
    add("equals", 1, (target, other) -> new Syntax.Compare(target, Operator.EQUAL, other.get(0)));
    add("toString", 0, (target, none) -> new Syntax.Cast(target, String.class));
    add("name", 0, (target, none) -> new Syntax.Cast(target, String.class));
    add("ordinal", 0, (target, none) -> new Syntax.Cast(target, Integer.class));
    add("isPresent", 0, (target, none) -> isPresent(target));
    add("get", 0, (target, none) -> target);
    add("orElse", 1, (target, other) -> new Syntax.Coalesce(List.of(target, other.get(0))));
  }

  private JdoqlMethods() {}

  static Syntax call(Syntax target, String name, List<Syntax> arguments, String variable) {
    Method method = METHODS.get(name + "/" + arguments.size());
    if (method != null) {
      return method.call(target, arguments, variable);
    }
    List<String> names =
        METHODS.keySet().stream().map(key -> key.substring(0, key.indexOf('/'))).toList();
    throw names.contains(name)
        ? new InvalidQueryException(
            "The method %s does not take %d arguments".formatted(name, arguments.size()))
        : InvalidQueryException.unknown("method that JDOQL can call", name, names);
  }

  static Syntax callStatic(Class<?> holder, String name, List<Syntax> arguments) {
    if (holder.getName().equals("javax.jdo.JDOHelper")
        && arguments.size() == 1
        && List.of("getObjectId", "getVersion").contains(name)) {
      return new Syntax.AspectOf(
          name.equals("getVersion") ? Syntax.Aspect.VERSION : Syntax.Aspect.OBJECT_ID,
          arguments.get(0));
    }
    ScalarFunction function = holder == Math.class ? MATH.get(name) : null;
    if (function == null) {
      throw InvalidQueryException.unknown(
          "static method that JDOQL can call",
          name,
          Stream.concat(MATH.keySet().stream(), Stream.of("getObjectId", "getVersion")).toList());
    } else if (function == ScalarFunction.ROUND && arguments.size() == 1) {
      return new Syntax.Cast(
          new Call(
              ScalarFunction.FLOOR,
              new Call(ScalarFunction.ADD, arguments.get(0), new Syntax.Constant(0.5))),
          Long.class);
    }
    Syntax call = new Call(function, arguments);
    return function == ScalarFunction.CEILING || function == ScalarFunction.FLOOR
        ? new Syntax.Cast(call, Double.class)
        : call;
  }

  private static void strings() {
    function(ScalarFunction.LOWER, 0, "toLowerCase");
    function(ScalarFunction.UPPER, 0, "toUpperCase");
    function(ScalarFunction.TRIM_BLANKS, 0, "trim");
    function(ScalarFunction.LENGTH, 0, "length");
    function(ScalarFunction.CONCAT, 1, "concat");
    function(ScalarFunction.REPLACE, 2, "replace");
    function(ScalarFunction.ENDS_WITH, 1, "endsWith");
    add("matches", 1, (text, pattern) -> matches(text, pattern.get(0)));
    add(
        "equalsIgnoreCase",
        1,
        (text, other) ->
            new Syntax.Compare(
                new Call(ScalarFunction.LOWER, text),
                Operator.EQUAL,
                new Call(ScalarFunction.LOWER, other.get(0))));
    add(
        "startsWith",
        1,
        (text, prefix) -> new Syntax.Compare(text, Operator.STARTS_WITH, prefix.get(0)));
    add(
        "startsWith",
        2,
        (text, given) ->
            new Syntax.Compare(
                new Call(ScalarFunction.SUBSTRING, text, next(given.get(1))),
                Operator.STARTS_WITH,
                given.get(0)));
    add(
        "substring",
        1,
        (text, from) -> new Call(ScalarFunction.SUBSTRING, text, next(from.get(0))));
    add(
        "substring",
        2,
        (text, ends) ->
            new Call(
                ScalarFunction.SUBSTRING,
                text,
                next(ends.get(0)),
                new Call(ScalarFunction.SUBTRACT, ends.get(1), ends.get(0))));
    add(
        "charAt",
        1,
        (text, at) ->
            new Syntax.Cast(
                Syntax.nullIf(
                    new Call(ScalarFunction.SUBSTRING, text, next(at.get(0)), ONE),
                    new Syntax.Constant("")),
                Character.class));
    add(
        "indexOf",
        2,
        (text, given) ->
            previous(new Call(ScalarFunction.LOCATE, given.get(0), text, next(given.get(1)))));
  }

  /**
   * The patterns that JDO requires, with only {@code .} and {@code .*}, can use an index as LIKE.
   */
  private static Syntax matches(Syntax text, Syntax pattern) {
    if (pattern instanceof Syntax.Constant constant && constant.value() instanceof String regex) {
      String plain = regex.replace(".*", "%").replace('.', '_');
      if (regex.chars().allMatch(c -> Character.isLetterOrDigit(c) || " .*-@,:/".indexOf(c) >= 0)
          && !plain.contains("*")) {
        return new Syntax.Like(text, new Syntax.Constant(plain), null);
      }
      Pattern.compile(regex);
    }
    return new Call(ScalarFunction.MATCHES, text, pattern);
  }

  private static void collections() {
    add(
        "isEmpty",
        0,
        (target, none) ->
            target instanceof Syntax.Subquery subquery
                ? new Syntax.Not(new Syntax.Exists(subquery.query()))
                : new Syntax.IsEmpty(target));
    METHODS.put(
        "containsEntry/1",
        (map, entry, member) ->
            new Syntax.Exists(
                new Statement.Select(
                    List.of(new Statement.Item(ONE, null)),
                    List.of(new Statement.Source(map, member)),
                    new Syntax.And(
                        List.of(
                            new Syntax.Compare(
                                index(member),
                                Operator.EQUAL,
                                new Syntax.Field(entry.get(0), "key")),
                            new Syntax.Compare(
                                new Syntax.Name(member),
                                Operator.EQUAL,
                                new Syntax.Field(entry.get(0), "value")))))));
    add("size", 0, (target, none) -> new Syntax.AspectOf(Syntax.Aspect.SIZE, target));
    add("containsValue", 1, (map, value) -> new Syntax.MemberOf(value.get(0), map));
    add(
        "contains",
        1,
        (target, sought) ->
            target instanceof Syntax.Subquery
                ? new Syntax.In(sought.get(0), List.of(target))
                : new Syntax.Overloaded(
                    target,
                    new Syntax.Compare(
                        new Call(ScalarFunction.LOCATE, sought.get(0), target),
                        Operator.AT_LEAST,
                        ONE),
                    new Syntax.MemberOf(sought.get(0), target)));
    METHODS.put(
        "containsKey/1",
        (map, key, entry) ->
            map instanceof Syntax.Parameter
                ? new Syntax.MemberOf(key.get(0), new Syntax.AspectOf(Syntax.Aspect.KEY, map))
                : new Syntax.Exists(
                    where(
                        ONE,
                        map,
                        entry,
                        new Syntax.AspectOf(Syntax.Aspect.KEY, new Syntax.Name(entry)),
                        key.get(0))));
    METHODS.put(
        "get/1",
        (target, at, member) ->
            new Syntax.Subquery(
                where(new Syntax.Name(member), target, member, index(member), at.get(0))));
    METHODS.put(
        "indexOf/1",
        (target, sought, member) -> {
          Syntax ofString = previous(new Call(ScalarFunction.LOCATE, sought.get(0), target));
          Syntax first =
              new Syntax.Subquery(
                  where(
                      new Syntax.Aggregate(Aggregator.MIN, false, index(member)),
                      target,
                      member,
                      new Syntax.Name(member),
                      sought.get(0)));
          return target instanceof Syntax.Field
              ? new Syntax.Overloaded(
                  target, ofString, new Syntax.Coalesce(List.of(first, new Syntax.Constant(-1))))
              : ofString;
        });
  }

  private static void times() {
    function(ScalarFunction.YEAR, 0, "getYear");
    function(ScalarFunction.MONTH, 0, "getMonthValue");
    function(ScalarFunction.DAY, 0, "getDate", "getDay", "getDayOfMonth");
    function(ScalarFunction.HOUR, 0, "getHour", "getHours");
    function(ScalarFunction.MINUTE, 0, "getMinute", "getMinutes");
    function(ScalarFunction.SECOND, 0, "getSecond", "getSeconds");
    add("getMonth", 0, (date, none) -> previous(new Call(ScalarFunction.MONTH, date)));
    add("isBefore", 1, (time, other) -> new Syntax.Compare(time, Operator.LESS_THAN, other.get(0)));
    add(
        "isAfter",
        1,
        (time, other) -> new Syntax.Compare(time, Operator.GREATER_THAN, other.get(0)));
  }

  private static Statement.Query where(
      Syntax result, Syntax collection, String member, Syntax tested, Syntax wanted) {
    return new Statement.Select(
        List.of(new Statement.Item(result, null)),
        List.of(new Statement.Source(collection, member)),
        new Syntax.Compare(tested, Operator.EQUAL, wanted));
  }

  private static Syntax index(String member) {
    return new Syntax.AspectOf(Syntax.Aspect.INDEX, new Syntax.Name(member));
  }

  private static Syntax isPresent(Syntax value) {
    return new Syntax.Compare(value, Operator.NOT_EQUAL, new Syntax.Constant(null));
  }

  private static Syntax next(Syntax position) {
    return new Call(ScalarFunction.ADD, position, ONE);
  }

  private static Syntax previous(Syntax position) {
    return new Call(ScalarFunction.SUBTRACT, position, ONE);
  }

  private static void function(ScalarFunction function, int arguments, String... names) {
    for (String name : names) {
      add(
          name,
          arguments,
          (target, given) ->
              new Call(function, Stream.concat(Stream.of(target), given.stream()).toList()));
    }
  }

  private static void add(
      String name, int arguments, BiFunction<Syntax, List<Syntax>, Syntax> method) {
    METHODS.put(name + "/" + arguments, (target, given, variable) -> method.apply(target, given));
  }
}

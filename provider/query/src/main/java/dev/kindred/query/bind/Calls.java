package dev.kindred.query.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Term.Value;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.Casts;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Grouping;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Source;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks and types functions, casts, conditional values and aggregates. */
record Calls(Scope scope) {
  private Types types() {
    return scope.binding.types;
  }

  Term call(ScalarFunction function, List<Term> given) {
    List<Term> terms = function.symbol() == null ? given : exactIfAnyIs(given);
    if (!function.takes(terms.size())) {
      throw new InvalidQueryException(
          "The function %s does not take %d arguments".formatted(function, terms.size()));
    }
    Term ofTimes = new TimeCalls(scope).call(function, terms);
    if (ofTimes != null) {
      return ofTimes;
    } else if (function == ScalarFunction.ADD
        && scope.binding.logic == Logic.JAVA
        && terms.stream()
            .map(types()::natural)
            .anyMatch(
                type ->
                    type != null
                        && type.javaClass() != Character.class
                        && Types.isText(type.javaClass()))) {
      return call(ScalarFunction.CONCAT, terms);
    }
    DataType alike =
        function.argument(0) == ScalarFunction.Argument.ALIKE
            ? requireNonNullElse(types().common(terms), DataType.ANY)
            : null;
    List<DataType> numbers = new ArrayList<>();
    List<Expression> arguments = new ArrayList<>();
    for (Term term : terms) {
      arguments.add(
          switch (function.argument(arguments.size())) {
            case NUMBER -> {
              Value number = number(term);
              numbers.add(number.type());
              yield number.expression();
            }
            case INTEGER -> number(term).expression();
            case STRING, UNIT -> function == ScalarFunction.CONCAT ? printed(term) : string(term);
            case TIME -> time(term);
            case ALIKE -> types().asResult(term, requireNonNull(alike));
          });
    }
    Class<?> declared = function.result();
    DataType type =
        declared != null
            ? types().of(declared)
            : alike != null
                ? alike
                : numbers.size() == 1 && !numbers.get(0).isConverted() && isRounding(function)
                    ? numbers.get(0)
                    : types().promoted(numbers);
    Expression call = new Computed.Call(inJava(function, type), arguments);
    if (type.javaClass() == Float.class && alike == null) {
      call = new Computed.Cast(call, types().of(Double.class), type);
    } else if (type.javaClass() == BigInteger.class && function == ScalarFunction.DIVIDE) {
      call = new Computed.Call(ScalarFunction.TRUNCATE, List.of(call));
    }
    return computed(call, type, terms);
  }

  /** In JDOQL, arithmetic with a BigDecimal is done in BigDecimals. */
  private List<Term> exactIfAnyIs(List<Term> terms) {
    JavaRules java = new JavaRules(scope);
    List<Class<?>> binary = List.of(Double.class, Float.class, Number.class);
    return terms.stream().noneMatch(term -> java.classOf(term) == BigDecimal.class)
        ? terms
        : terms.stream()
            .map(
                term ->
                    term instanceof Term.Constant constant && constant.value() instanceof BigDecimal
                        ? new Term.Constant(constant.value(), null)
                        : binary.contains(java.classOf(term)) ? cast(term, BigDecimal.class) : term)
            .toList();
  }

  private ScalarFunction inJava(ScalarFunction function, DataType type) {
    if (scope.binding.logic != Logic.JAVA
        || type.javaClass() != Double.class && type.javaClass() != Float.class) {
      return function;
    }
    return function == ScalarFunction.DIVIDE
        ? ScalarFunction.FLOATING_DIVIDE
        : function == ScalarFunction.MOD ? ScalarFunction.FLOATING_MOD : function;
  }

  private static boolean isRounding(ScalarFunction function) {
    return function != ScalarFunction.NEGATE && function != ScalarFunction.BITNOT;
  }

  /** In Java's logic a method of null has no value, so that any comparison with it is false. */
  private Value computed(Expression expression, DataType type, List<Term> operands) {
    Condition guard = Predicates.guarded(Condition.ALWAYS, operands.toArray(Term[]::new));
    if (scope.binding.logic == Logic.JAVA) {
      List<Condition> tests = new ArrayList<>(guard.conjuncts());
      tests.removeIf(
          test ->
              test instanceof Condition.Comparison inner && inner.left() instanceof Computed.Call);
      tests.add(Condition.isNotNull(expression));
      guard = Condition.all(tests);
    }
    return new Value(expression, type, guard);
  }

  Value number(Term given) {
    Term term = new JavaRules(scope).widened(given);
    DataType type = requireNonNullElse(types().natural(term), Types.NUMBER);
    require(Types.isNumeric(type) || type.isConverted(), type, "a number");
    return new Value(
        types()
            .as(
                term,
                term instanceof Term.Parameter && Casts.isWhole(type.javaClass())
                    ? Types.NUMBER
                    : type),
        type,
        term.guard());
  }

  /** Returns a term that must be a string. */
  Expression string(Term term) {
    if (term instanceof Term.Flexible) {
      return types().as(term, types().of(String.class));
    }
    Value value = types().value(term);
    Class<?> type = value.type().javaClass();
    require(
        Types.isText(type) || type.isEnum() || value.type().isConverted(),
        value.type(),
        "a String");
    return type.isEnum() && !value.type().isConverted() ? printed(value) : value.expression();
  }

  private Expression printed(Term term) {
    DataType own = types().natural(term);
    if (own == null) {
      return types()
          .as(term, new Arguments.Given(Object.class, value -> Casts.convert(value, String.class)));
    }
    require(!(term instanceof Term.Instance), own, "a basic value");
    Expression value = types().as(term, own);
    return Types.isText(own.javaClass()) || own.isConverted()
        ? value
        : new Computed.Cast(value, own, types().of(String.class));
  }

  Expression time(Term term) {
    Value value = types().value(term);
    require(
        Types.isTemporal(value.type())
            || value.type() == DataType.ANY
            || value.type().isConverted()
            || value.type().javaClass() == YearMonth.class,
        value.type(),
        "a date or a time");
    return value.expression();
  }

  private static void require(boolean fits, DataType type, String needed) {
    if (!fits) {
      throw new InvalidQueryException(
          "A value of type %s stands where %s is needed"
              .formatted(type.javaClass().getSimpleName(), needed));
    }
  }

  Term cast(Term given, Class<?> target) {
    if (target == Character.class
        && Number.class.isAssignableFrom(new JavaRules(scope).classOf(given))) {
      return call(ScalarFunction.CHARACTER, List.of(given));
    }
    Term term = Casts.isNumeric(target) ? new JavaRules(scope).widened(given) : given;
    DataType to = types().of(target);
    if (term instanceof Term.Parameter && types().natural(term) == null) {
      return new Value(
          types()
              .as(
                  term,
                  new Arguments.Given(
                      Object.class,
                      value -> requireNonNull(to.toStored(Casts.convert(value, to.javaClass()))))),
          to,
          Condition.ALWAYS);
    }
    Value value = types().value(term);
    DataType from =
        value.type().isConverted() && !to.javaClass().isAssignableFrom(value.type().javaClass())
            ? DataType.ANY
            : value.type();
    if (!Casts.isPossible(from.javaClass(), to.javaClass()) || term instanceof Term.Instance) {
      throw new InvalidQueryException(
          "A %s cannot be cast to %s"
              .formatted(from.javaClass().getSimpleName(), target.getSimpleName()));
    }
    return from.javaClass() == to.javaClass()
        ? value
        : computed(new Computed.Cast(value.expression(), from, to), to, List.of(term));
  }

  /** Returns a CASE or a COALESCE, which is flexible if all of its results are. */
  Term choice(List<Term> results, Function<List<Expression>, Expression> build) {
    if (results.stream().allMatch(Term.Flexible.class::isInstance)) {
      return new Term.Choice(results, build);
    }
    DataType type = requireNonNull(types().common(results));
    Expression chosen =
        build.apply(results.stream().map(result -> types().asResult(result, type)).toList());
    return types().entityOrValue(new Value(chosen, type, Condition.ALWAYS), results);
  }

  Term aggregate(Aggregator function, boolean distinct, @Nullable Supplier<Term> argument) {
    if (!scope.allowsAggregates) {
      throw new InvalidQueryException(
          "An aggregate cannot stand here; it belongs in SELECT, HAVING or ORDER BY, and not within another");
    }
    scope.allowsAggregates = false;
    Term term = argument == null ? null : new Paths(scope).memberOf(argument.get());
    scope.allowsAggregates = true;
    Value value =
        term == null
            ? null
            : function == Aggregator.COUNT
                ? counted(term)
                : function == Aggregator.SUM || function == Aggregator.AVG
                    ? number(term)
                    : types().value(term);
    require(
        function == Aggregator.COUNT || !(term instanceof Term.Instance),
        value == null ? DataType.ANY : value.type(),
        "a basic value");
    Expression operand =
        value == null || function == Aggregator.COUNT && countsRows(value, distinct)
            ? null
            : Types.guarded(value.expression(), value.guard());
    Grouping.Aggregate known =
        scope.aggregates.stream()
            .filter(
                each ->
                    each.function() == function
                        && each.distinct() == (distinct && operand != null)
                        && Objects.equals(each.argument(), operand))
            .findAny()
            .orElse(null);
    if (known == null) {
      String name =
          function + "(" + (operand == null ? "*" : (distinct ? "distinct " : "") + operand) + ")";
      known =
          new Grouping.Aggregate(
              scope.binding.variable(null, name, false),
              function,
              distinct && operand != null,
              operand);
      scope.aggregates.add(known);
    }
    return new Value(
        new Expression.Whole(known.variable()), resultType(function, value), Condition.ALWAYS);
  }

  private Value counted(Term term) {
    if (!(term instanceof Term.Embedded embedded) || embedded.id() != null) {
      return types().value(term);
    }
    Expression parts =
        new Computed.ListOf(
            new Attribute.Embedded(embedded.type())
                .properties().stream().map(embedded.holder()::read).toList());
    return new Value(
        new Computed.Case(
            List.of(new Predicates(scope).isNull(term)), List.of(Expression.Literal.NULL, parts)),
        DataType.ANY,
        term.guard());
  }

  /** Tells whether every row has a value to count, and if need be one of its own. */
  private boolean countsRows(Value value, boolean distinct) {
    Expression counted = Identity.source(value.expression());
    if (!value.guard().equals(Condition.ALWAYS)
        || scope.sources.stream().anyMatch(Source.Preserving.class::isInstance)) {
      return false;
    } else if (counted instanceof Expression.Literal literal) {
      return literal.value() != null && !distinct;
    }
    return counted instanceof Expression.KeyOf key
        && scope.sources.contains(new Source.Entities(key.variable()))
        && (!distinct
            || scope.identity.size() == 1 && Identity.source(scope.identity.get(0)).equals(key));
  }

  private DataType resultType(Aggregator function, @Nullable Value argument) {
    DataType own = argument == null ? DataType.ANY : argument.type();
    Class<?> type = own.javaClass();
    return switch (function) {
      case COUNT -> types().of(Long.class);
      case AVG -> types().of(Double.class);
      case MIN, MAX -> own;
      case SUM ->
          type == Float.class
              ? types().of(Double.class)
              : Casts.isWhole(type) && type != BigInteger.class
                  ? types().of(Long.class)
                  : Types.isNumeric(own) && !own.isConverted() ? own : Types.NUMBER;
    };
  }
}

package dev.kindred.query.bind;

import dev.kindred.datastore.ValueType;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.bind.Term.Value;
import dev.kindred.query.function.CalendarUnit;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and types date arithmetic. */
record TimeCalls(Scope scope) {
  private Types types() {
    return scope.binding.types;
  }

  /** Returns a call that computes with times, or null if it is any other. */
  @Nullable Term call(ScalarFunction function, List<Term> terms) {
    return switch (function) {
      case TIMESTAMPADD -> {
        Expression unit = unit(terms.get(0));
        Expression amount = new Calls(scope).number(terms.get(1)).expression();
        yield changed(
            terms.get(2),
            isOfClock(terms.get(0)),
            time -> new Computed.Call(function, List.of(unit, amount, time)));
      }
      case DATE_TRUNC -> {
        Expression unit = unit(terms.get(0));
        yield changed(
            terms.get(1), false, time -> new Computed.Call(function, List.of(unit, time)));
      }
      case TIMESTAMPDIFF ->
          between(function, List.of(unit(terms.get(0))), terms.get(1), terms.get(2), Long.class);
      case IN_UNITS ->
          new Value(
              new Computed.Call(function, List.of(unit(terms.get(0)), duration(terms.get(1)))),
              types().of(Long.class),
              terms.get(1).guard());
      case ADD, SUBTRACT ->
          scope.binding.logic == Logic.JAVA
              ? null
              : sum(function == ScalarFunction.ADD, terms.get(0), terms.get(1));
      default -> null;
    };
  }

  /** As in Hibernate, a parameter that is subtracted from a time is another time. */
  private @Nullable Term sum(boolean adds, Term left, Term right) {
    DataType first = types().natural(left);
    DataType second = types().natural(right);
    boolean byDuration = second != null && second.javaClass() == Duration.class;
    if (!isTime(first) && (first != null || !isTime(second) && !byDuration)) {
      return null;
    } else if (second != null && Types.isNumeric(second)) {
      throw new InvalidQueryException(
          "A number that is added to a date or a time needs a unit, as in '7 day'");
    } else if (!adds && !byDuration) {
      return between(ScalarFunction.ELAPSED, List.of(), right, left, Duration.class);
    }
    Expression amount = duration(right);
    return changed(
        left,
        true,
        time ->
            new Computed.Call(
                adds ? ScalarFunction.LATER : ScalarFunction.EARLIER, List.of(time, amount)));
  }

  /** A converter may store a time as a number, which computes as one. */
  private static boolean isTime(@Nullable DataType type) {
    return type != null && Types.isTemporal(type) && !type.isConverted();
  }

  /** A changed parameter takes the type of what it is used with. */
  private Term changed(Term time, boolean needsClock, UnaryOperator<Expression> change) {
    DataType own = types().natural(time);
    if (own == null) {
      return new Term.Choice(List.of(time), values -> change.apply(values.get(0)));
    }
    Expression value = new Calls(scope).time(time);
    DataType type =
        needsClock && Types.timeForm(own) == ValueType.LOCAL_DATE
            ? types().of(LocalDateTime.class)
            : own;
    return new Value(
        change.apply(type == own ? value : types().as(time, type)), type, time.guard());
  }

  private Term between(
      ScalarFunction function, List<Expression> unit, Term from, Term to, Class<?> result) {
    Stream.of(from, to)
        .filter(time -> types().natural(time) != null)
        .forEach(new Calls(scope)::time);
    return new Value(
        new Computed.Call(
            function, Stream.concat(unit.stream(), types().align(from, to).stream()).toList()),
        types().of(result),
        Predicates.guarded(Condition.ALWAYS, from, to));
  }

  private Expression duration(Term term) {
    return types().as(term, types().of(Duration.class));
  }

  private Expression unit(Term term) {
    return term instanceof Term.Constant constant
        ? new Expression.Literal(
            CalendarUnit.named(String.valueOf(constant.value())).name().toLowerCase(Locale.ROOT))
        : new Calls(scope).string(term);
  }

  private static boolean isOfClock(Term unit) {
    return unit instanceof Term.Constant constant
        && CalendarUnit.named(String.valueOf(constant.value())).isOfClock();
  }
}

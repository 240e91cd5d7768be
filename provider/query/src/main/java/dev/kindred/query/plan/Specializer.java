package dev.kindred.query.plan;

import dev.kindred.datastore.QueryFailedException;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Environment;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.LikePattern;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Subquery;
import dev.kindred.query.tree.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies a query with what one run's arguments decide, so that {@code :name is null or name =
 * :name} and {@code like :pattern} can use an index. Runs with one {@link #variant} share a plan.
 *
 * <p>Only conditions reached through AND and OR change, since there unknown is as good as false.
 */
final class Specializer {
  private static final int OUTCOME_BITS = 2;
  private static final int MOST_SWITCHES = Long.SIZE / OUTCOME_BITS;

  private enum Outcome {
    UNCHANGED,
    /** A constant is false, a pattern has a prefix, or an owner is not compared with null. */
    NARROWED,
    /** A constant is true, or a pattern is just a prefix. */
    DECIDED
  }

  /** All that constants need. */
  private record Arguments(@Nullable Object[] values) implements Environment {
    @Override
    public @Nullable Object argument(int slot) {
      return values[slot];
    }

    @Override
    public Object subquery(Subquery subquery, Row row) {
      throw new IllegalStateException("A subquery is not constant");
    }

    @Override
    public Long total(CounterId counter) {
      throw new IllegalStateException("A counter is not constant");
    }
  }

  private final Select select;
  private final List<Condition> switches = new ArrayList<>();

  Specializer(Select select) {
    this.select = select;
    rewrite(
        select,
        condition -> {
          if (switches.size() < MOST_SWITCHES
              && isSwitch(condition)
              && !switches.contains(condition)) {
            switches.add(condition);
          }
          return condition;
        });
  }

  private static boolean isSwitch(Condition condition) {
    if (condition.isConstant()) {
      return true;
    }
    if (!(condition instanceof Comparison comparison) || !comparison.right().isConstant()) {
      return false;
    }
    return comparison.operator() == Operator.LIKE
        || comparison.logic() == Logic.JAVA
            && comparison.operator().isEquality()
            && Identity.source(comparison.left()) instanceof Expression.ParentOf;
  }

  /** Returns a number that is equal for arguments that simplify the query alike. */
  long variant(@Nullable Object[] arguments) {
    long variant = 0;
    for (Condition condition : switches) {
      variant = variant << OUTCOME_BITS | outcome(condition, arguments).ordinal();
    }
    return variant;
  }

  private static Outcome outcome(Condition condition, @Nullable Object[] arguments) {
    try {
      return outcome(condition, new Row(new Arguments(arguments), 0));
    } catch (QueryFailedException onlyIfReached) {
      return Outcome.UNCHANGED;
    }
  }

  private static Outcome outcome(Condition condition, Row constants) {
    if (!(condition instanceof Comparison comparison) || comparison.left().isConstant()) {
      return condition.holds(constants) ? Outcome.DECIDED : Outcome.NARROWED;
    }
    Object operand = comparison.right().evaluate(constants);
    if (operand instanceof LikePattern like) {
      if (like.prefix().isEmpty()) {
        return Outcome.UNCHANGED;
      }
      return like.isPrefixOnly() ? Outcome.DECIDED : Outcome.NARROWED;
    }
    boolean hasNull = operand == null || operand instanceof ValueSet set && set.contains(null);
    return hasNull ? Outcome.UNCHANGED : Outcome.NARROWED;
  }

  /** Returns a query with the same results, for any arguments of the same variant. */
  Select specialize(@Nullable Object[] arguments) {
    return switches.isEmpty()
        ? select
        : rewrite(
            select,
            condition ->
                switches.contains(condition)
                    ? decided(condition, outcome(condition, arguments))
                    : condition);
  }

  private static Select rewrite(Select query, UnaryOperator<Condition> change) {
    return query.mapConditions(where -> rewrite(where, change));
  }

  private static Condition rewrite(Condition condition, UnaryOperator<Condition> change) {
    if (condition instanceof Condition.And and) {
      return Condition.all(and.parts().stream().map(part -> rewrite(part, change)).toList());
    } else if (condition instanceof Condition.Or or) {
      return Condition.any(or.parts().stream().map(part -> rewrite(part, change)).toList());
    } else if (condition instanceof Condition.Exists exists) {
      return new Condition.Exists(
          exists.subquery().with(rewrite(exists.subquery().select(), change)));
    } else if (condition instanceof Condition.Any any) {
      return new Condition.Any(
          any.left(), any.operator(), any.values().with(rewrite(any.values().select(), change)));
    }
    return change.apply(condition);
  }

  private static Condition decided(Condition condition, Outcome outcome) {
    if (outcome == Outcome.UNCHANGED) {
      return condition;
    } else if (condition.isConstant()) {
      return outcome == Outcome.DECIDED ? Condition.ALWAYS : Condition.NEVER;
    }
    Comparison comparison = (Comparison) condition;
    if (comparison.operator() != Operator.LIKE) {
      return new Comparison(
          comparison.left(), comparison.operator(), comparison.right(), Logic.THREE_VALUED);
    }
    Condition starts =
        new Comparison(
            comparison.left(),
            Operator.STARTS_WITH,
            new Computed.PrefixOf(comparison.right()),
            comparison.logic());
    return outcome == Outcome.DECIDED ? starts : Condition.all(List.of(starts, condition));
  }
}

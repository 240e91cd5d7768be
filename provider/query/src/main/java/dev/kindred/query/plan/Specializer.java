package dev.kindred.query.plan;

import dev.kindred.query.exec.ValueRow;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.LikePattern;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Truth;
import dev.kindred.query.tree.ValueSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies a condition with what one run's arguments decide, so that {@code :name is null or name
 * = :name} and {@code like :pattern} can use an index. Runs with one {@link #variant} share a plan.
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

  private final Condition where;
  private final List<Condition> switches = new ArrayList<>();

  Specializer(Condition where) {
    this.where = where;
    findSwitches(where);
  }

  private void findSwitches(Condition condition) {
    if (condition instanceof Condition.And || condition instanceof Condition.Or) {
      condition.children().forEach(part -> findSwitches((Condition) part));
    } else if (switches.size() < MOST_SWITCHES && isSwitch(condition)) {
      switches.add(condition);
    }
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
            && Restriction.source(comparison.left()) instanceof Expression.ParentOf;
  }

  /** Returns a number that is equal for arguments that simplify the condition alike. */
  long variant(@Nullable Object[] arguments) {
    long variant = 0;
    for (Condition condition : switches) {
      variant = variant << OUTCOME_BITS | outcome(condition, arguments).ordinal();
    }
    return variant;
  }

  private static Outcome outcome(Condition condition, @Nullable Object[] arguments) {
    if (!(condition instanceof Comparison comparison) || comparison.left().isConstant()) {
      boolean holds = condition.test(ValueRow.EMPTY, arguments) == Truth.TRUE;
      return holds ? Outcome.DECIDED : Outcome.NARROWED;
    }
    Object operand = comparison.right().evaluate(ValueRow.EMPTY, arguments);
    if (operand instanceof LikePattern like) {
      if (like.prefix().isEmpty()) {
        return Outcome.UNCHANGED;
      }
      return like.isPrefixOnly() ? Outcome.DECIDED : Outcome.NARROWED;
    }
    boolean hasNull = operand == null || operand instanceof ValueSet set && set.contains(null);
    return hasNull ? Outcome.UNCHANGED : Outcome.NARROWED;
  }

  /** Returns a condition that the same rows meet, for any arguments of the same variant. */
  Condition specialize(@Nullable Object[] arguments) {
    return rewrite(where, arguments);
  }

  private Condition rewrite(Condition condition, @Nullable Object[] arguments) {
    if (condition instanceof Condition.And and) {
      return Condition.all(and.parts().stream().map(part -> rewrite(part, arguments)).toList());
    } else if (condition instanceof Condition.Or or) {
      return Condition.any(or.parts().stream().map(part -> rewrite(part, arguments)).toList());
    }
    Outcome outcome =
        switches.contains(condition) ? outcome(condition, arguments) : Outcome.UNCHANGED;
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
    Expression prefix = new Expression.PrefixOf(comparison.right());
    Condition starts =
        new Comparison(comparison.left(), Operator.STARTS_WITH, prefix, comparison.logic());
    return outcome == Outcome.DECIDED ? starts : Condition.all(List.of(starts, condition));
  }
}

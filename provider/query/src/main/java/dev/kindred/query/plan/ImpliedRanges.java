package dev.kindred.query.plan;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the range that all branches of an OR lie in. The next page of a keyset, {@code a > :x or a
 * = :x and id > :y}, can then start at {@code :x} in an index.
 */
final class ImpliedRanges {
  /** Above the sort keys of a page. The bound's size doubles with each branch. */
  private static final int MOST_BRANCHES = 6;

  private ImpliedRanges() {}

  /** Returns a conjunction with the ranges that follow from its ORs. */
  static Condition addedTo(Condition conjunction) {
    List<Condition> all = new ArrayList<>(conjunction.conjuncts());
    for (Condition condition : conjunction.conjuncts()) {
      if (condition instanceof Condition.Or or && or.parts().size() <= MOST_BRANCHES) {
        or.parts().stream()
            .flatMap(ImpliedRanges::comparisons)
            .filter(first -> first.operator().isRange())
            .findFirst()
            .map(first -> range(or.parts(), first.left(), isLower(first.operator())))
            .ifPresent(all::add);
      }
    }
    return Condition.all(all);
  }

  private static @Nullable Condition range(
      List<Condition> branches, Expression property, boolean lower) {
    Expression loosest = null;
    for (Condition branch : branches) {
      Expression bound =
          comparisons(branch)
              .filter(
                  each ->
                      each.left().equals(property)
                          && (each.operator() == Operator.EQUAL
                              || isLower(each.operator()) == lower))
              .map(Comparison::right)
              .findFirst()
              .orElse(null);
      if (bound == null) {
        return null;
      }
      // A branch whose bound is null holds for no row.
      loosest =
          loosest == null || loosest.equals(bound)
              ? bound
              : new Computed.Coalesce(
                  List.of(
                      new Computed.Call(
                          lower ? ScalarFunction.LEAST : ScalarFunction.GREATEST,
                          List.of(loosest, bound)),
                      loosest,
                      bound));
    }
    return new Comparison(
        property,
        lower ? Operator.AT_LEAST : Operator.AT_MOST,
        requireNonNull(loosest),
        Logic.THREE_VALUED);
  }

  private static boolean isLower(Operator operator) {
    return operator == Operator.GREATER_THAN || operator == Operator.AT_LEAST;
  }

  private static Stream<Comparison> comparisons(Condition branch) {
    return branch.conjuncts().stream()
        .filter(Comparison.class::isInstance)
        .map(Comparison.class::cast)
        .filter(
            each ->
                each.logic() == Logic.THREE_VALUED
                    && each.operator().isSymmetric()
                    && each.operator() != Operator.NOT_EQUAL
                    && each.left() instanceof Expression.Property
                    && each.right().isConstant());
  }
}

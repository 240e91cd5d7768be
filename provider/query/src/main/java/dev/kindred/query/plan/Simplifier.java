package dev.kindred.query.plan;

import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Source;
import dev.kindred.query.tree.Subquery;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Rewrites a FROM clause into one with the same rows that leaves the planner more freedom. */
final class Simplifier {
  private Simplifier() {}

  static From simplify(From from, Wish wish) {
    List<Source> sources = new ArrayList<>(from.sources());
    List<Condition> conditions = new ArrayList<>(from.where().conjuncts());
    // From the last one, since each may use those before it.
    for (int i = sources.size() - 1; i >= 0; i--) {
      if (sources.get(i) instanceof Source.Optional optional) {
        if (declaresAny(optional, nonNull(Condition.all(conditions)))) {
          sources.remove(i);
          sources.addAll(i, optional.from().sources());
          conditions.addAll(optional.from().where().conjuncts());
        } else if ((optional.single() || !wish.repeatsCount())
            && !declaresAny(optional, used(sources, conditions, wish))) {
          sources.remove(i);
        }
      }
    }
    conditions.removeIf(
        condition ->
            sources.stream()
                .anyMatch(
                    source ->
                        source instanceof Source.Entities entities
                            && condition.equals(
                                Condition.isNotNull(new KeyOf(entities.variable())))));
    conditions.replaceAll(Simplifier::asJoin);
    return new From(sources, Condition.all(conditions));
  }

  static boolean declaresAny(Source source, BitSet slots) {
    return source.declared().stream().anyMatch(variable -> slots.get(variable.slot()));
  }

  /** Tells whether a query has a row for each row of its FROM clause, repeats aside. */
  static boolean isPlain(Select select) {
    return select.grouping() == null && !select.isLimited() && !select.from().isCombined();
  }

  private static BitSet used(List<Source> sources, List<Condition> conditions, Wish wish) {
    BitSet used = Node.variablesOf(wish.uses());
    used.or(Node.variablesOf(sources));
    used.or(Node.variablesOf(conditions));
    return used;
  }

  /** Where only truth counts, IN is EXISTS, and an equality with a key cannot be met by nulls. */
  private static Condition asJoin(Condition condition) {
    if (condition instanceof Condition.Any any && isPlain(any.values().select())) {
      Select select = any.values().select();
      if (any.values().isCorrelated()
          || any.operator() == Operator.EQUAL && select.from().onlyKind() != null) {
        From matching =
            select
                .from()
                .and(
                    new Comparison(
                        any.left(), any.operator(), select.columns().get(0), Logic.THREE_VALUED));
        return new Condition.Exists(
            new Subquery(
                Subquery.Form.EXISTS, new Select(matching, List.of()), any.values().number()));
      }
    } else if (condition instanceof Comparison comparison
        && comparison.operator() == Operator.EQUAL
        // A right join can leave even a root without a value.
        && !comparison.right().equals(Expression.Literal.NULL)
        && comparison.children().stream()
            .anyMatch(
                side -> Identity.source(side) instanceof KeyOf key && !key.variable().optional())) {
      return Condition.equal(comparison.left(), comparison.right());
    }
    return condition;
  }

  /** Returns the slots of variables that must have values for a condition to hold. */
  private static BitSet nonNull(Condition condition) {
    BitSet slots = new BitSet();
    if (condition instanceof Condition.And and) {
      and.parts().forEach(part -> slots.or(nonNull(part)));
    } else if (condition instanceof Condition.Or or && !or.parts().isEmpty()) {
      slots.or(nonNull(or.parts().get(0)));
      or.parts().forEach(part -> slots.and(nonNull(part)));
    } else if (condition instanceof Comparison comparison && rejectsNull(comparison)) {
      comparison.children().forEach(side -> addStrict(side, slots));
    } else if (condition instanceof Condition.Any any) {
      addStrict(any.left(), slots);
    } else if (condition instanceof Condition.MemberOf member) {
      addStrict(member.collection(), slots);
    }
    return slots;
  }

  private static boolean rejectsNull(Comparison comparison) {
    return comparison.logic() == Logic.THREE_VALUED
        || comparison.operator().isRange()
        || comparison.operator() == Operator.NOT_EQUAL
            && comparison.right().equals(Expression.Literal.NULL);
  }

  /** Adds the variables without which a value is null. */
  private static void addStrict(Expression value, BitSet slots) {
    if (value instanceof Expression.OfRow read) {
      slots.set(read.variable().slot());
    } else if (value instanceof Identity
        || value instanceof Computed.Call
        || value instanceof Computed.Cast) {
      value.children().forEach(operand -> addStrict((Expression) operand, slots));
    }
  }
}

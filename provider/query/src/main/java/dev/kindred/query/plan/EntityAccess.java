package dev.kindred.query.plan;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.exec.Filter;
import dev.kindred.query.exec.HashLookup;
import dev.kindred.query.exec.Step;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a kind is read again and again: by key, by ownership, by index, or from a hash table.
 */
record EntityAccess(AccessPlanner planner) {
  /** Returns the steps that give the entities that join to an outer row. */
  Step joined(List<Condition> conditions, Demand demand) {
    Variable variable = demand.variable();
    // A relation leads to few entities, so no index is wanted for the other conditions.
    Map<Boolean, List<Condition>> links =
        conditions.stream()
            .collect(Collectors.partitioningBy(condition -> isLink(condition, variable)));
    List<Condition> others = requireNonNull(links.get(false));
    if (others.size() < conditions.size()) {
      List<Condition> sought = new ArrayList<>(requireNonNull(links.get(true)));
      // A range that moves with the outer row compares the related entities pairwise.
      others.stream().filter(condition -> isMovingRange(condition, variable)).forEach(sought::add);
      List<Condition> tested =
          others.stream().filter(condition -> !sought.contains(condition)).toList();
      Access linked = planner.plan(Condition.all(sought), demand.alsoUsing(tested));
      if (linked.narrowed()) {
        return Filter.over(linked.step(), tested);
      }
    }
    List<Condition> own = new ArrayList<>();
    List<Comparison> equalities = new ArrayList<>();
    List<Condition> rest = new ArrayList<>();
    for (Condition condition : conditions) {
      Comparison equality = hashable(condition, variable);
      if (equality != null) {
        equalities.add(equality);
      } else {
        (usesOnly(condition, variable) ? own : rest).add(condition);
      }
    }
    if (equalities.isEmpty()
        && rest.stream().anyMatch(condition -> Restriction.of(condition, variable) != null)) {
      Access ranged = planner.plan(Condition.all(conditions), demand);
      if (ranged.narrowed()) {
        return ranged.step();
      }
    }
    Step build =
        planner.plan(Condition.all(own), demand.alsoUsing(equalities).alsoUsing(rest)).step();
    return Filter.over(new HashLookup(build, variable, equalities), rest);
  }

  /** Returns an equality between a variable, on the left, and other variables; or null. */
  static @Nullable Comparison hashable(Condition condition, Variable variable) {
    Comparison facing =
        condition instanceof Comparison comparison && comparison.operator() == Operator.EQUAL
            ? Restriction.facing(comparison, variable)
            : null;
    return facing != null
            && usesOnly(facing.left(), variable)
            && !facing.right().variables().isEmpty()
        ? facing
        : null;
  }

  private static boolean usesOnly(Node node, Variable variable) {
    BitSet slots = node.variables();
    slots.clear(variable.slot());
    return slots.isEmpty();
  }

  private static boolean isMovingRange(Condition condition, Variable variable) {
    Restriction restriction = Restriction.of(condition, variable);
    return restriction != null && restriction.points() == null && restriction.isCorrelated();
  }

  private static boolean isLink(Condition condition, Variable variable) {
    if (condition instanceof Condition.Or or) {
      return or.parts().stream()
          .allMatch(branch -> branch.conjuncts().stream().anyMatch(part -> isLink(part, variable)));
    }
    Restriction restriction = Restriction.of(condition, variable);
    return restriction != null
        && restriction.points() != null
        && (restriction.isCorrelated() || restriction.isKey() && !restriction.isMany());
  }
}

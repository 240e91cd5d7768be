package dev.kindred.query.plan;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.exec.Choice;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Variable;
import java.util.List;

/**
 * Guesses how many entities meet some conditions, from their form alone. The store keeps no
 * statistics, so where the guess matters a {@link Choice} checks it against the data.
 */
record Estimates(Catalog catalog) {
  /** The entities of a kind. */
  static final double ALL = 100_000;

  /** Those that a relation leads to. */
  static final double RELATED = 10;

  private static final double EQUAL = 2 * RELATED;
  private static final double PREFIXED = ALL / 100;
  private static final double MANY = ALL / 4;

  /** Returns how many entities the best access path reads. */
  double read(Variable variable, List<Condition> conditions) {
    double least = ALL;
    for (Condition condition : conditions) {
      least = Math.min(least, read(variable, condition));
    }
    return least;
  }

  private double read(Variable variable, Condition condition) {
    Restriction restriction = Restriction.of(condition, variable);
    if (condition instanceof Condition.Or or) {
      return or.parts().stream().mapToDouble(branch -> read(variable, branch.conjuncts())).sum();
    } else if (restriction == null) {
      return EntityAccess.hashable(condition, variable) == null ? ALL : EQUAL;
    } else if (restriction.points() == null) {
      return restriction.range().get(0).operator() == Operator.STARTS_WITH ? PREFIXED : MANY;
    } else if (restriction.isKey() || isUnique(variable, restriction)) {
      return restriction.isMany() ? RELATED : 1;
    } else if (restriction.isCorrelated() || restriction.isAncestor()) {
      return RELATED;
    }
    return hasFewValues(restriction) ? MANY : EQUAL;
  }

  private boolean isUnique(Variable variable, Restriction restriction) {
    String kind = variable.kind();
    String property = restriction.property();
    return kind != null
        && property != null
        && !hasFewValues(restriction)
        && catalog.schema(kind).unique().contains(List.of(property));
  }

  private static boolean hasFewValues(Restriction restriction) {
    return EntityType.CLASS_PROPERTY.equals(restriction.property())
        || requireNonNull(restriction.points()).bound().operand()
                instanceof Expression.Literal literal
            && (literal.value() == null || literal.value() instanceof Boolean);
  }
}

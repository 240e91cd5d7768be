package dev.kindred.query.plan;

import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a conjunction that scans can apply, by what they restrict. */
final class Restrictions {
  final List<Condition> conditions;

  /** Equalities and INs on properties; the single values come first. */
  final List<Restriction> equalities = new ArrayList<>();

  /** Ranges on properties, in the order of the query. */
  final Map<String, List<Restriction>> ranges = new LinkedHashMap<>();

  final List<Restriction> keyRanges = new ArrayList<>();
  @Nullable Restriction keys;
  @Nullable Restriction ancestor;

  Restrictions(Condition conjunction, Variable variable) {
    conditions = conjunction.conjuncts();
    for (Condition condition : conditions) {
      Restriction restriction = Restriction.of(condition, variable);
      if (restriction != null) {
        add(restriction);
      }
    }
    equalities.sort(Comparator.comparing(Restriction::isMany));
  }

  private void add(Restriction restriction) {
    String property = restriction.property();
    if (property != null && restriction.points() != null) {
      equalities.add(restriction);
    } else if (property != null) {
      ranges.computeIfAbsent(property, name -> new ArrayList<>()).add(restriction);
    } else if (restriction.points() == null) {
      keyRanges.add(restriction);
    } else if (restriction.isAncestor()) {
      ancestor = ancestor == null || ancestor.isMany() ? restriction : ancestor;
    } else {
      keys = keys == null || keys.isMany() ? restriction : keys;
    }
  }

  /** Tells whether some property, key or ancestor is limited to listed values. */
  boolean hasEquality() {
    return keys != null || ancestor != null || !equalities.isEmpty();
  }

  /** Returns the first equality on a property, or null. */
  @Nullable Restriction equality(String property, boolean allowMany) {
    for (Restriction equality : equalities) {
      if (property.equals(equality.property()) && (allowMany || !equality.isMany())) {
        return equality;
      }
    }
    return null;
  }

  List<Restriction> range(String property) {
    return ranges.getOrDefault(property, List.of());
  }

  static List<Bound> bounds(List<Restriction> ranges) {
    return ranges.stream().flatMap(range -> range.range().stream()).toList();
  }
}

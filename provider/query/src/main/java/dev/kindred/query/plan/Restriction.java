package dev.kindred.query.plan;

import dev.kindred.query.exec.Points;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.ParentOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition in the form in which a scan can apply it.
 *
 * @param condition the condition
 * @param subject the property, key or parent that it restricts
 * @param points the values that the subject must be among, or null for a range
 * @param range the bounds on the subject, if there are no points
 * @param exact whether every row that the scan gives meets the condition
 */
record Restriction(
    Condition condition,
    Expression subject,
    @Nullable Points points,
    List<Bound> range,
    boolean exact) {
  /**
   * Returns the restriction that a condition makes, or null if a variable's scan cannot apply it.
   */
  static @Nullable Restriction of(Condition condition, Variable variable) {
    if (condition instanceof Comparison comparison) {
      Comparison facing = facing(comparison, variable);
      return facing == null ? null : of(condition, facing, variable);
    } else if (condition instanceof Condition.Any any
        && any.operator() == Operator.EQUAL
        && !any.values().uses(variable)) {
      return of(
          condition,
          new Comparison(any.left(), Operator.IN, any.values(), Logic.THREE_VALUED),
          variable);
    } else if (condition instanceof Condition.MemberOf member) {
      return of(member, variable);
    } else if (condition instanceof Condition.AnyValue any
        && any.property().variable().equals(variable)) {
      List<Bound> bounds = any.bounds();
      if (bounds.size() == 1 && bounds.get(0).operator().isEquality()) {
        return new Restriction(
            any, any.property(), new Points(bounds.get(0), true, null), List.of(), true);
      }
      List<Bound> range = bounds.stream().filter(bound -> bound.operator().isRange()).toList();
      return range.isEmpty()
          ? null
          : new Restriction(any, any.property(), null, range, range.size() == bounds.size());
    }
    return null;
  }

  /** Returns a comparison with a variable on its left side only, or null if it cannot be put so. */
  static @Nullable Comparison facing(Comparison comparison, Variable variable) {
    boolean left = comparison.left().uses(variable);
    if (left == comparison.right().uses(variable)) {
      return null;
    } else if (left) {
      return comparison;
    }
    return comparison.operator().isSymmetric()
        ? new Comparison(
            comparison.right(),
            comparison.operator().mirrored(),
            comparison.left(),
            comparison.logic())
        : null;
  }

  private static @Nullable Restriction of(Condition.MemberOf member, Variable variable) {
    if (!member.collection().variable().equals(variable)) {
      // Only a key has one value that can be looked up for each element.
      Comparison among =
          new Comparison(member.element(), Operator.IN, member.collection(), Logic.THREE_VALUED);
      return Identity.source(member.element()) instanceof KeyOf
          ? of(member, among, variable)
          : null;
    } else if (member.element().uses(variable)) {
      return null;
    }
    // The index has a null row for an absent collection too.
    boolean java = member.logic() == Logic.JAVA;
    Points element = new Points(new Bound(Operator.EQUAL, member.element()), java, null);
    return new Restriction(member, member.collection(), element, List.of(), !java);
  }

  private static @Nullable Restriction of(
      Condition condition, Comparison comparison, Variable variable) {
    Expression subject = Identity.source(comparison.left());
    if (!(subject instanceof Expression.OfRow read) || !read.variable().equals(variable)) {
      return null;
    }
    Identity ids = comparison.left() instanceof Identity id ? id : null;
    Bound bound = new Bound(comparison.operator(), comparison.right());
    boolean matchesNull = comparison.logic() == Logic.JAVA;
    if (comparison.operator().isEquality() || comparison.operator() == Operator.UNDER) {
      boolean usable =
          subject instanceof Property
              || subject instanceof KeyOf
              || subject instanceof ParentOf && !matchesNull;
      Points points = new Points(bound, matchesNull, ids);
      return usable
          ? new Restriction(condition, subject, points, List.of(), !(subject instanceof ParentOf))
          : null;
    } else if (!comparison.operator().isRange()) {
      return null;
    } else if (Identity.asIndexed(comparison.left()) instanceof Property property) {
      return new Restriction(condition, property, null, List.of(bound), true);
    }
    boolean inKeyOrder = subject instanceof KeyOf && (ids == null || !ids.located());
    return inKeyOrder && comparison.operator() != Operator.STARTS_WITH
        ? new Restriction(condition, comparison.left(), null, List.of(bound), false)
        : null;
  }

  /** Returns the restricted property's name, or null if the subject is a key. */
  @Nullable String property() {
    return subject instanceof Property property ? property.name() : null;
  }

  boolean isAncestor() {
    return subject instanceof ParentOf
        || points != null && points.bound().operator() == Operator.UNDER;
  }

  boolean isKey() {
    return points != null && property() == null && !isAncestor();
  }

  boolean isMany() {
    return points != null && points.isMany();
  }

  /** Tells whether the values come from the rows of other variables. */
  boolean isCorrelated() {
    return !(points != null ? points.bound() : range.get(0)).operand().variables().isEmpty();
  }

  /** Tells whether the subject may be a list, of which any one value has to match. */
  boolean isOnList() {
    return subject instanceof Property
        && (condition instanceof Condition.MemberOf || condition instanceof Condition.AnyValue);
  }
}

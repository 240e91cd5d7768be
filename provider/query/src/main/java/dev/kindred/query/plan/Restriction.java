package dev.kindred.query.plan;

import dev.kindred.query.exec.Points;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Expression.IdOf;
import dev.kindred.query.tree.Expression.KeyOf;
import dev.kindred.query.tree.Expression.ParentOf;
import dev.kindred.query.tree.Expression.Property;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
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

  /** Returns the restriction that a condition makes, or null if a scan cannot apply it. */
  static @Nullable Restriction of(Condition condition) {
    if (condition instanceof Condition.Comparison comparison && comparison.right().isConstant()) {
      return of(comparison);
    } else if (condition instanceof Condition.MemberOf member && member.element().isConstant()) {
      // The index has a null row for an absent collection too.
      boolean java = member.logic() == Logic.JAVA;
      Points element = new Points(new Bound(Operator.EQUAL, member.element()), java, null);
      return new Restriction(member, member.collection(), element, List.of(), !java);
    } else if (condition instanceof Condition.AnyValue any) {
      List<Bound> bounds = any.bounds();
      if (bounds.size() == 1 && bounds.get(0).operator().isEquality()) {
        Points points = new Points(bounds.get(0), true, null);
        return new Restriction(any, any.property(), points, List.of(), true);
      }
      List<Bound> range = bounds.stream().filter(bound -> bound.operator().isRange()).toList();
      return range.isEmpty()
          ? null
          : new Restriction(any, any.property(), null, range, range.size() == bounds.size());
    }
    return null;
  }

  private static @Nullable Restriction of(Condition.Comparison comparison) {
    Expression subject = source(comparison.left());
    IdOf ids = comparison.left() instanceof IdOf id ? id : null;
    Bound bound = new Bound(comparison.operator(), comparison.right());
    boolean matchesNull = comparison.logic() == Logic.JAVA;
    if (comparison.operator().isEquality() || comparison.operator() == Operator.UNDER) {
      boolean usable =
          subject instanceof Property
              || subject instanceof KeyOf
              || subject instanceof ParentOf && !matchesNull;
      Points points = new Points(bound, matchesNull, ids);
      boolean exact = !(subject instanceof ParentOf);
      return usable ? new Restriction(comparison, subject, points, List.of(), exact) : null;
    } else if (!comparison.operator().isRange()) {
      return null;
    } else if (subject instanceof Property && ids == null) {
      return new Restriction(comparison, subject, null, List.of(bound), true);
    }
    boolean inKeyOrder = subject instanceof KeyOf && (ids == null || !ids.located());
    return inKeyOrder && comparison.operator() != Operator.STARTS_WITH
        ? new Restriction(comparison, comparison.left(), null, List.of(bound), false)
        : null;
  }

  /** Returns the key that an id is taken from, or any other expression itself. */
  static Expression source(Expression expression) {
    return expression instanceof IdOf id ? id.key() : expression;
  }

  /** Returns the restricted property's name, or null if the subject is a key. */
  @Nullable String property() {
    return subject instanceof Property property ? property.name() : null;
  }

  boolean isAncestor() {
    return subject instanceof ParentOf
        || points != null && points.bound().operator() == Operator.UNDER;
  }

  boolean isMany() {
    return points != null && points.isMany();
  }

  /** Tells whether the subject may be a list, of which any one value has to match. */
  boolean isOnList() {
    return !(condition instanceof Condition.Comparison);
  }
}

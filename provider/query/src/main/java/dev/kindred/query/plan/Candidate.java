package dev.kindred.query.plan;

import dev.kindred.datastore.Index;
import dev.kindred.query.exec.Filter;
import dev.kindred.query.exec.Points;
import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.exec.ScanPath;
import dev.kindred.query.exec.ScanPath.IndexRange;
import dev.kindred.query.exec.ScanStep;
import dev.kindred.query.exec.Step;
import dev.kindred.query.exec.Union;
import dev.kindred.query.tree.Bound;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Identity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One way to scan for a conjunction: in key order, over an index, or by a merge join. */
final class Candidate {
  /** Prefers what reads fewer rows, and then what saves a sort or the reading of entities. */
  static final Comparator<Candidate> BY_MERIT =
      Comparator.comparingLong(Candidate::reach)
          .thenComparing(Candidate::isInOrder)
          .thenComparing(candidate -> candidate.columns != null)
          .thenComparingInt(candidate -> -candidate.path.indexes().size());

  private static final long EQUALITY = 1L << 32;
  private static final long RANGE = 1L << 31;

  private final Demand demand;
  private final List<Restriction> applied;
  private final ScanPath path;
  private final OrderFit fit;
  private final List<Condition> answered = new ArrayList<>();
  private final List<Condition> remaining;
  private final @Nullable List<String> columns;

  /**
   * Completes a scan with the ancestor and key range that it can apply.
   *
   * @param onIndexes the restrictions that the index ranges apply
   */
  private Candidate(
      Restrictions all, Demand demand, List<IndexRange> indexes, List<Restriction> onIndexes) {
    this.demand = demand;
    this.applied = new ArrayList<>(onIndexes);
    List<Index.Column> free = indexes.size() == 1 ? indexes.get(0).freeColumns() : List.of();
    boolean byAncestor = free.isEmpty() || indexes.get(0).index().ancestor();
    Restriction ancestor = byAncestor ? all.ancestor : null;
    List<Restriction> keyRanges = free.isEmpty() ? all.keyRanges : List.of();
    applied.addAll(keyRanges);
    if (ancestor != null) {
      applied.add(ancestor);
    }
    OrderFit ofOneScan = OrderFit.of(demand.order(), free, applied);
    boolean many = applied.stream().anyMatch(Restriction::isMany);
    this.fit = many && ofOneScan.presorted() < demand.order().size() ? OrderFit.NONE : ofOneScan;
    this.path =
        new ScanPath(
            demand.variable(),
            ancestor == null ? null : ancestor.points(),
            ancestor != null && ancestor.subject() instanceof Expression.ParentOf,
            Restrictions.bounds(keyRanges),
            !keyRanges.isEmpty() && keyRanges.get(0).subject() instanceof Identity id ? id : null,
            indexes,
            fit.reverse());
    applied.stream().filter(Restriction::exact).forEach(each -> answered.add(each.condition()));
    this.remaining = new ArrayList<>(all.conditions);
    remaining.removeAll(answered);
    List<String> used = demand.alsoUsing(remaining).properties();
    this.columns = used != null && path.coveredProperties().containsAll(used) ? used : null;
  }

  /** Returns the scan of the kind, or of what lies under the ancestor. */
  static Candidate inKeyOrder(Restrictions all, Demand demand) {
    return new Candidate(all, demand, List.of(), List.of());
  }

  /** Returns the scan of an index, or null if it needs an ancestor and there is none. */
  static @Nullable Candidate over(Index index, Restrictions all, Demand demand) {
    if (index.ancestor() && all.ancestor == null) {
      return null;
    }
    List<Restriction> applied = new ArrayList<>();
    List<Points> equal = new ArrayList<>();
    List<Restriction> range = List.of();
    for (Index.Column column : index.columns()) {
      Restriction equality = all.equality(column.property(), allowsMany(all, applied));
      if (equality == null) {
        range = all.range(column.property());
        break;
      }
      applied.add(equality);
      equal.add(Objects.requireNonNull(equality.points()));
    }
    applied.addAll(range);
    IndexRange part = new IndexRange(index, equal, Restrictions.bounds(range));
    return new Candidate(all, demand, List.of(part), applied);
  }

  /** Returns the merge join of the equalities that have an index, or null if under two have. */
  static @Nullable Candidate merging(List<Index> indexes, Restrictions all, Demand demand) {
    List<Restriction> applied = new ArrayList<>();
    List<IndexRange> parts = new ArrayList<>();
    for (Restriction equality : all.equalities) {
      for (Index index : indexes) {
        if (!index.ancestor()
            && index.columns().size() == 1
            && index.columns().get(0).property().equals(equality.property())
            && (!equality.isMany() || allowsMany(all, applied))) {
          applied.add(equality);
          Points points = Objects.requireNonNull(equality.points());
          parts.add(new IndexRange(index, List.of(points), List.of()));
          break;
        }
      }
    }
    return parts.size() < 2 ? null : new Candidate(all, demand, parts, applied);
  }

  /** Only one IN becomes scans, because two would need a scan for every pair of values. */
  static boolean allowsMany(Restrictions all, List<Restriction> applied) {
    return (all.ancestor == null || !all.ancestor.isMany())
        && applied.stream().noneMatch(Restriction::isMany);
  }

  /** Ranks how much of the query the scan applies: equalities, then a range, then the order. */
  long reach() {
    long equalities = applied.stream().filter(each -> each.points() != null).count();
    return equalities * EQUALITY
        + (equalities < applied.size() ? RANGE : 0)
        + Math.min(fit.presorted(), demand.chosenOrderings());
  }

  /** Tells whether the scan has an equality on each of some properties. */
  boolean fixes(List<String> properties) {
    return applied.stream()
        .filter(each -> each.points() != null && !isNullTest(each.points()))
        .map(Restriction::property)
        .toList()
        .containsAll(properties);
  }

  private static boolean isNullTest(Points points) {
    return points.bound().operand().equals(Expression.Literal.NULL);
  }

  private boolean isInOrder() {
    return fit.presorted() == demand.order().size();
  }

  Access toAccess() {
    // When sorting by an IN's own property, the rest of a cursor says nothing about its other
    // values.
    boolean seeks = path.many() == null || fit.served().size() == fit.presorted();
    Step step =
        new ScanStep(
            path,
            new ScanStep.Reading(
                columns,
                Condition.all(answered),
                representatives(),
                seeks ? demand.inCursor(fit.served()) : List.of()));
    if (path.many() != null) {
      boolean overlapping = applied.stream().anyMatch(each -> each.isMany() && mayOverlap(each));
      RowOrder kept = isInOrder() ? demand.order() : RowOrder.ANY;
      step = new Union(List.of(step), demand.variable(), kept, overlapping);
    }
    return new Access(Filter.over(step, remaining), fit.presorted(), !applied.isEmpty());
  }

  /** A list can hold two of the values, and one ancestor can lie under another. */
  private static boolean mayOverlap(Restriction many) {
    return many.isOnList() || many.isAncestor();
  }

  /** A list's row must be the one at its sort value, if the column has a part in the order. */
  private List<Expression> representatives() {
    List<Expression> values = new ArrayList<>();
    for (Index.Column column : path.freeColumns()) {
      int position = values.size();
      if (position < fit.served().size()
          && demand.order().orderings().get(fit.served().get(position)).value()
              instanceof Expression.Extreme sortValue) {
        values.add(sortValue);
      } else {
        Expression.Property property =
            new Expression.Property(demand.variable(), column.property());
        List<Bound> range = position == 0 ? path.indexes().get(0).range() : List.of();
        values.add(new Expression.Extreme(property, false, range));
      }
    }
    return values;
  }
}

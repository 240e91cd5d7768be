package dev.kindred.query.plan;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.exec.Choice;
import dev.kindred.query.exec.Distinct;
import dev.kindred.query.exec.Filter;
import dev.kindred.query.exec.Group;
import dev.kindred.query.exec.Limit;
import dev.kindred.query.exec.Plan;
import dev.kindred.query.exec.ReadTotals;
import dev.kindred.query.exec.Resume;
import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.exec.Sort;
import dev.kindred.query.exec.Span;
import dev.kindred.query.exec.Step;
import dev.kindred.query.function.Aggregator;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.From;
import dev.kindred.query.tree.Grouping;
import dev.kindred.query.tree.Grouping.Aggregate;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Ordering;
import dev.kindred.query.tree.Select;
import dev.kindred.query.tree.Subquery;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one plan: the steps of a query above its FROM clause, and those of its subqueries. */
final class SelectPlanner {
  private final AccessPlanner access;
  private final JoinPlanner joins;
  private final Map<Subquery, Step> subplans = new LinkedHashMap<>();

  SelectPlanner(Catalog catalog) {
    this.access = new AccessPlanner(catalog);
    this.joins = new JoinPlanner(this, access, catalog);
  }

  Plan outermost(Select select, int variables, Arrangement arrangement) {
    ResultOrder order = ResultOrder.of(select, isDistinct(select), arrangement);
    boolean paged = arrangement == Arrangement.PAGE || arrangement == Arrangement.TOTAL;
    Step root = steps(select, order, true, paged ? Wish.Role.PAGE : Wish.Role.RESULTS);
    return new Plan(
        root,
        subplans,
        variables,
        order.required() ? order.order() : RowOrder.ANY,
        access.building());
  }

  Step plan(Subquery subquery) {
    Select select = subquery.select();
    boolean anyRow = subquery.form() == Subquery.Form.EXISTS && Simplifier.isPlain(select);
    return nested(
        anyRow ? new Select(select.from(), List.of()) : select,
        subquery.form() == Subquery.Form.SCALAR,
        subquery.isCorrelated());
  }

  /** Plans a query within another, whose order counts only if it has a limit. */
  Step nested(Select select, boolean repeatsCount, boolean repeated) {
    ResultOrder order =
        select.isLimited()
            ? ResultOrder.of(select, isDistinct(select), Arrangement.TOTAL)
            : ResultOrder.NONE;
    return steps(
        select,
        order,
        repeatsCount || select.isLimited(),
        repeated ? Wish.Role.REPEATED : Wish.Role.ONCE);
  }

  /** Plans the subqueries that some nodes evaluate. */
  void planSubqueriesOf(List<? extends Node> nodes) {
    for (Node node : nodes) {
      if (!(node instanceof Subquery subquery)) {
        planSubqueriesOf(node.children());
      } else if (!subplans.containsKey(subquery)) {
        subplans.put(subquery, plan(subquery));
      }
    }
  }

  private static boolean isDistinct(Select select) {
    Variable only = select.grouping() == null ? select.from().onlyKind() : null;
    return select.distinct()
        && (only == null
            || select.columns().stream()
                .map(Identity::source)
                .noneMatch(
                    column ->
                        column.equals(new Expression.Whole(only))
                            || column.equals(new Expression.KeyOf(only))));
  }

  private Step steps(Select select, ResultOrder order, boolean repeatsCount, Wish.Role role) {
    List<Node> uses = select.uses();
    uses.addAll(order.order().values());
    planSubqueriesOf(uses);
    Grouping grouping = select.grouping();
    List<Step> plans = new ArrayList<>();
    if (grouping == null) {
      for (Access rows :
          joins.plan(
              select.from(), new Wish(order, uses, repeatsCount && !isDistinct(select), role))) {
        plans.add(arranged(rows.step(), rows.presorted(), select, order, role));
      }
    } else {
      for (Step rows :
          toGroup(
              select.from(), grouping, uses, role == Wish.Role.PAGE ? Wish.Role.RESULTS : role)) {
        plans.add(
            arranged(
                Filter.over(
                    new Group(ReadTotals.before(grouping.children(), rows), grouping),
                    List.of(grouping.having())),
                0,
                select,
                order,
                role));
      }
    }
    return ReadTotals.before(
        select.columns(), plans.size() == 1 ? plans.get(0) : new Choice(plans));
  }

  /**
   * The least or greatest value of a property is the first in its order, which an index can give.
   */
  private List<Step> toGroup(From from, Grouping grouping, List<Node> uses, Wish.Role role) {
    Variable only = from.onlyKind();
    Aggregate first =
        grouping.aggregates().size() == 1 && grouping.keys().isEmpty()
            ? grouping.aggregates().get(0)
            : null;
    Expression value = first == null || !isExtreme(first) ? null : first.argument();
    if (only != null
        && first != null
        && value != null
        && role != Wish.Role.REPEATED
        && Identity.source(value) instanceof Expression.OfRow) {
      Ordering ordering = new Ordering(value, first.function() == Aggregator.MAX, false);
      return List.of(
          nested(
              new Select(
                  from.and(Condition.isNotNull(value)),
                  null,
                  List.of(value),
                  false,
                  List.of(ordering),
                  List.of(new Expression.KeyOf(only)),
                  null,
                  new Expression.Literal(1L)),
              true,
              false));
    }
    boolean repeatsCount =
        grouping.aggregates().stream().anyMatch(each -> !each.distinct() && !isExtreme(each));
    return joins.plan(from, new Wish(ResultOrder.NONE, uses, repeatsCount, role)).stream()
        .map(Access::step)
        .toList();
  }

  private static boolean isExtreme(Aggregate aggregate) {
    return aggregate.function() == Aggregator.MIN || aggregate.function() == Aggregator.MAX;
  }

  private static Step arranged(
      Step rows, int presorted, Select select, ResultOrder wanted, Wish.Role role) {
    RowOrder order = wanted.order();
    Span span = new Span(select.offset(), select.limit(), role.isOutermost());
    List<Expression> differing =
        order.values().stream()
            .filter(
                value ->
                    select.orderBy().stream()
                        .limit(select.distinctOn())
                        .anyMatch(
                            ordering ->
                                Identity.source(ordering.value()).equals(Identity.source(value))))
            .toList();
    Step ranked = ReadTotals.before(order.values(), rows);
    Step step =
        role == Wish.Role.PAGE
            ? new Resume(ranked, order, differing.isEmpty() ? order.size() : differing.size())
            : ranked;
    boolean sorted = presorted >= order.size();
    boolean determined =
        select.orderBy().stream()
            .allMatch(ordering -> isDetermined(ordering.value(), select.columns()));
    // Repeats are dropped first, unless it matters which of them is kept.
    boolean dropsLast = isDistinct(select) && !sorted && !determined;
    if (isDistinct(select) && !dropsLast) {
      step = distinct(step, select.columns(), sorted && determined && order.size() > 0);
    }
    if (!sorted) {
      step =
          new Sort(
              step,
              order,
              presorted,
              dropsLast || !differing.isEmpty() ? null : span,
              wanted.required());
    }
    if (dropsLast) {
      step = distinct(step, select.columns(), false);
    } else if (!differing.isEmpty()) {
      step = distinct(step, differing, true);
    }
    return role == Wish.Role.PAGE || select.isLimited() ? new Limit(step, span) : step;
  }

  private static Step distinct(Step rows, List<Expression> values, boolean adjacent) {
    return new Distinct(ReadTotals.before(values, rows), values, adjacent);
  }

  private static boolean isDetermined(Expression value, List<Expression> columns) {
    BitSet others = value.variables();
    others.andNot(
        Node.variablesOf(columns.stream().filter(Expression.Whole.class::isInstance).toList()));
    return others.isEmpty() || columns.contains(value);
  }
}

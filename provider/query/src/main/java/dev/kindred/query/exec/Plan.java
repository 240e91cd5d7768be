package dev.kindred.query.exec;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Subquery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tree of steps that answers a query, for any arguments and window. Safe for many threads. */
public final class Plan {
  final int steps;
  private final Step root;
  private final Map<Subquery, SubqueryStep> subqueries = new LinkedHashMap<>();
  private final int variables;
  private final RowOrder cursorOrder;
  private final List<Index> building;

  /**
   * Completes a plan.
   *
   * @param subplans the steps of the subqueries that expressions evaluate
   * @param variables how many variables the statement has
   * @param cursorOrder the values that a cursor holds, or none if the results have no set order
   * @param building the indexes that were requested and are not ready yet
   */
  public Plan(
      Step root,
      Map<Subquery, Step> subplans,
      int variables,
      RowOrder cursorOrder,
      List<Index> building) {
    int next = root.number(0);
    for (Map.Entry<Subquery, Step> subplan : subplans.entrySet()) {
      SubqueryStep step = new SubqueryStep(subplan.getKey(), subplan.getValue());
      subqueries.put(subplan.getKey(), step);
      next = step.number(next);
    }
    this.root = root;
    this.steps = next;
    this.variables = variables;
    this.cursorOrder = cursorOrder;
    this.building = List.copyOf(building);
  }

  /** Starts a run on a new view of the request's session. */
  public Results run(Request request, @Nullable Object[] arguments) {
    return new Results(this, new Execution(this, request, arguments));
  }

  /** Describes the plan without running it. */
  public QueryPlan describe(Window window) {
    return describe(window, StepCounts.zeros(steps), false);
  }

  /** The subqueries are shown as further inputs of the last step. */
  QueryPlan describe(Window window, StepCounts[] counts, boolean ran) {
    QueryPlan.Step top = root.describe(window, counts);
    List<QueryPlan.Step> inputs = new ArrayList<>(top.inputs());
    subqueries.values().forEach(step -> inputs.add(step.describe(window, counts)));
    return new QueryPlan(
        new QueryPlan.Step(
            top.operation(),
            top.detail(),
            top.rows(),
            top.indexRowsRead(),
            top.entitiesRead(),
            List.copyOf(inputs)),
        ran,
        building);
  }

  RowStream open(Execution run) {
    return root.open(run, new Row(run, variables), Step.ALL_ROWS);
  }

  SubqueryStep stepOf(Subquery subquery) {
    return requireNonNull(subqueries.get(subquery));
  }

  RowOrder cursorOrder() {
    return cursorOrder;
  }
}

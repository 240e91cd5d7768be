package dev.kindred.query.exec;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.query.QueryPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tree of steps that answers a query, for any arguments and window. Safe for many threads. */
public final class Plan {
  private final Step root;
  private final int steps;
  private final RowOrder order;
  private final List<Index> building;

  /**
   * Completes a plan.
   *
   * @param order the order of the results
   * @param building the indexes that were requested and are not ready yet
   */
  public Plan(Step root, RowOrder order, List<Index> building) {
    this.root = root;
    this.steps = root.number(0);
    this.order = order;
    this.building = List.copyOf(building);
  }

  /** Starts a run on a new view of the request's session. */
  public Results run(Request request, @Nullable Object[] arguments) {
    return new Results(this, new Execution(request, arguments, steps));
  }

  /** Describes the plan without running it. */
  public QueryPlan describe(Window window) {
    return new QueryPlan(root.describe(window, StepCounts.zeros(steps)), false, building);
  }

  QueryPlan describe(Execution run) {
    return new QueryPlan(root.describe(run.window, run.counts), true, building);
  }

  RowStream open(Execution run) {
    return root.open(run, Step.ALL_ROWS);
  }

  RowOrder order() {
    return order;
  }
}

package dev.kindred.query.plan;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.exec.Count;
import dev.kindred.query.exec.Distinct;
import dev.kindred.query.exec.Limit;
import dev.kindred.query.exec.Plan;
import dev.kindred.query.exec.Resume;
import dev.kindred.query.exec.RowOrder;
import dev.kindred.query.exec.Sort;
import dev.kindred.query.exec.Step;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Select;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query with its plans, which are kept until the catalog changes. Safe for many threads.
 *
 * <p>Indexes change the plan, and neither the results nor their order.
 */
public final class PreparedSelect {
  private static final int MOST_PLANS = 64;

  private final Select select;
  private final Catalog catalog;
  private final Specializer specializer;
  private volatile Cached[] plans = new Cached[0];

  private record Cached(long epoch, long variant, boolean ordered, Plan plan) {}

  /** Prepares a query. Nothing is planned, and no index requested, before the first run. */
  public PreparedSelect(Select select, Catalog catalog) {
    this.select = select;
    this.catalog = catalog;
    this.specializer = new Specializer(select.where());
  }

  /**
   * Returns the plan for a run with some arguments.
   *
   * @param ordered false if a query without an order may give its rows in any, to save a sort
   */
  public Plan plan(@Nullable Object[] arguments, boolean ordered) {
    long epoch = catalog.epoch();
    long variant = specializer.variant(arguments);
    Cached[] known = plans;
    for (Cached cached : known) {
      if (cached.epoch == epoch && cached.variant == variant && cached.ordered == ordered) {
        return cached.plan;
      }
    }
    Cached made = new Cached(epoch, variant, ordered, make(arguments, ordered));
    plans =
        Stream.concat(Stream.of(made), Stream.of(known).filter(cached -> cached.epoch == epoch))
            .limit(MOST_PLANS)
            .toArray(Cached[]::new);
    return made.plan;
  }

  private Plan make(@Nullable Object[] arguments, boolean ordered) {
    Condition where = specializer.specialize(arguments);
    Demand demand = Demand.of(select, where, ordered);
    RowOrder order = demand.order();
    AccessPlanner planner = new AccessPlanner(catalog);
    Access access = planner.plan(where, demand);
    Step step = new Resume(access.step(), order);
    if (access.presorted() < order.size()) {
      step = new Sort(step, order, access.presorted(), !select.distinct());
    }
    if (select.distinct()) {
      step = new Distinct(step, select.columns());
    }
    if (select.count()) {
      step = new Count(step);
    }
    return new Plan(new Limit(step), order, planner.building());
  }
}

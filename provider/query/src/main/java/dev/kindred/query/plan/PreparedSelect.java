package dev.kindred.query.plan;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.exec.Plan;
import dev.kindred.query.tree.Select;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query with its plans, which are kept until the catalog changes. Safe for many threads.
 *
 * <p>Indexes change the plan, and not the results.
 */
public final class PreparedSelect {
  private static final int MOST_PLANS = 64;

  private final int variables;
  private final Catalog catalog;
  private final Specializer specializer;
  private volatile Cached[] plans = new Cached[0];

  private record Cached(long epoch, long variant, Arrangement arrangement, Plan plan) {}

  /**
   * Prepares a query. Nothing is planned, and no index requested, before the first run.
   *
   * @param variables how many variables it has, with those of its subqueries
   */
  public PreparedSelect(Select select, int variables, Catalog catalog) {
    this.variables = variables;
    this.catalog = catalog;
    this.specializer = new Specializer(select);
  }

  /** Returns the plan for a run. One that asks for a window needs a page or a total order. */
  public Plan plan(@Nullable Object[] arguments, Arrangement arrangement) {
    long epoch = catalog.epoch();
    long variant = specializer.variant(arguments);
    Cached[] known = plans;
    for (Cached cached : known) {
      if (cached.epoch == epoch && cached.variant == variant && cached.arrangement == arrangement) {
        return cached.plan;
      }
    }
    Plan plan =
        new SelectPlanner(catalog)
            .outermost(specializer.specialize(arguments), variables, arrangement);
    plans =
        Stream.concat(
                Stream.of(new Cached(epoch, variant, arrangement, plan)),
                Stream.of(known).filter(cached -> cached.epoch == epoch))
            .limit(MOST_PLANS)
            .toArray(Cached[]::new);
    return plan;
  }
}

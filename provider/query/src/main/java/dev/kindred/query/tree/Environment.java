package dev.kindred.query.tree;

import dev.kindred.datastore.store.CounterId;
import org.jspecify.annotations.Nullable;

/** What expressions need from the run that they are evaluated in. */
public interface Environment {
  /** Returns the value of an {@link Expression.Argument}. */
  @Nullable Object argument(int slot);

  /** Runs a subquery for a row of the query around it. */
  @Nullable Object subquery(Subquery subquery, Row row);

  /** Returns the total of a sharded counter, or null if it has no shards. */
  @Nullable Long total(CounterId counter);
}

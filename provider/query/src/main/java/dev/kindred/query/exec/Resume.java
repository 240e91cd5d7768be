package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drops the rows up to a cursor. Scans seek to the cursor where they can, so few arrive. */
public final class Resume extends Step {
  private final RowOrder order;
  private final int compared;

  /**
   * Takes rows in any order, and keeps those that are past the cursor in some first sort values.
   */
  public Resume(Step input, RowOrder order, int compared) {
    super(List.of(input));
    this.order = order;
    this.compared = compared;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    if (isIdle(run.window)) {
      return openInput(run, outer, expectedRows);
    }
    @Nullable Object[] cursor = run.window.after().toArray();
    if (cursor.length != order.size()) {
      throw new IllegalArgumentException(
          order.size() == 0
              ? "The query has no order that a cursor could resume"
              : "The cursor does not fit the order " + order);
    }
    return openInput(run, outer, expectedRows)
        .filter(row -> order.compare(order.rank(row).values(), cursor, compared) > 0);
  }

  @Override
  boolean isIdle(Window window) {
    return window.after().isEmpty();
  }

  @Override
  String operation() {
    return "Resume";
  }

  @Override
  String detail(Window window) {
    return "after the cursor";
  }
}

package dev.kindred.query.exec;

import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one run. Its view closes after the last row, on a failure, or with this. */
public final class Results implements AutoCloseable {
  private final Plan plan;
  private final Execution run;
  private @Nullable RowStream rows;
  private boolean closed;

  Results(Plan plan, Execution run) {
    this.plan = plan;
    this.run = run;
    try {
      rows = plan.open(run);
    } finally {
      closeUnless(rows != null);
    }
  }

  /** Returns the next row, or null after the last one and once closed. */
  public @Nullable Row next() {
    Row row = null;
    try {
      row = rows == null ? null : rows.next();
      row = row == null || isPastEnd(row) ? null : row;
      return row;
    } finally {
      closeUnless(row != null);
    }
  }

  /** Passes over the remaining rows, up to a number, and returns how many there were. */
  public long count(long most) {
    try {
      long count = 0;
      while (count < most
          && rows != null
          && (run.window.until() == null ? rows.skip() : next() != null)) {
        count++;
      }
      return count;
    } finally {
      close();
    }
  }

  /** Lifts the timeout, since from here on the caller sets the pace. */
  public void stopClock() {
    run.stopClock();
  }

  /** Returns the values that a cursor holds, which are none if the rows have no set order. */
  public List<Expression> cursorValues() {
    return plan.cursorOrder().values();
  }

  /** Returns the sort values of a row, for {@link Window#after}. */
  public List<@Nullable Object> position(Row row) {
    return Arrays.asList(plan.cursorOrder().rank(row).values());
  }

  /** Returns the plan with the counts so far. */
  public QueryPlan plan() {
    return plan.describe(run.window, run.counts, true);
  }

  private boolean isPastEnd(Row row) {
    List<@Nullable Object> end = run.window.until();
    RowOrder order = plan.cursorOrder();
    return end != null
        && (end.isEmpty()
            || order.compare(
                    order.rank(row).values(), end.toArray(), Math.min(end.size(), order.size()))
                > 0);
  }

  private void closeUnless(boolean goingOn) {
    if (!goingOn) {
      close();
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      rows = null;
      run.close();
    }
  }
}

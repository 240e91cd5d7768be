package dev.kindred.query.exec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a query's results to return.
 *
 * @param after the sort values of the result to start after, or none to start at the first
 * @param until those of the last result, none to end before the first, or null to go on
 * @param offset how many results to skip from there
 * @param limit the most results to return
 */
public record Window(
    List<@Nullable Object> after, @Nullable List<@Nullable Object> until, long offset, long limit) {
  /** Every result. */
  public static final Window ALL = of(0, Long.MAX_VALUE);

  /** Returns a window that is counted from the first result. */
  public static Window of(long offset, long limit) {
    return new Window(List.of(), null, offset, limit);
  }

  /** Returns the part of this window that another range selects. */
  public Window narrow(long innerOffset, long innerLimit) {
    long remaining = limit == Long.MAX_VALUE ? limit : Math.max(0, limit - innerOffset);
    return new Window(after, until, sum(offset, innerOffset), Math.min(remaining, innerLimit));
  }

  /** Tells whether the offset or the limit leaves out any results. */
  public boolean isLimited() {
    return offset > 0 || limit < Long.MAX_VALUE;
  }

  /** Returns how many rows are read to fill the window, or {@link Long#MAX_VALUE}. */
  public long end() {
    return sum(offset, limit);
  }

  private static long sum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}

package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows. If the input is in order by the first sort values, it only sorts each run of ties.
 */
public final class Sort extends Step {
  private final RowOrder order;
  private final int presorted;
  private final @Nullable Span span;
  private final boolean required;

  /**
   * Describes a sort.
   *
   * @param presorted by how many of the sort values the input is in order
   * @param span the rows that will be returned, so that no others are kept; null if a later step
   *     drops some
   * @param required false if the order is a courtesy, which is given up when memory runs out
   */
  public Sort(Step input, RowOrder order, int presorted, @Nullable Span span, boolean required) {
    super(List.of(input));
    this.order = order;
    this.presorted = presorted;
    this.span = span;
    this.required = required;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    // One more row than is wanted shows that the last run of ties has ended.
    long reading = presorted == 0 || expectedRows == ALL_ROWS ? ALL_ROWS : expectedRows + 1;
    long kept = span == null ? ALL_ROWS : span.window(run, outer).end();
    return new SortedRows(
        openInput(run, outer, reading), order, presorted, kept, run.share(this), required);
  }

  @Override
  String operation() {
    return "Sort";
  }

  @Override
  String detail(Window asked) {
    String ties =
        presorted == 0 ? "" : ", within equal " + order.orderings().get(presorted - 1).value();
    Window window = span == null ? null : span.knownWindow(asked);
    return "by "
        + order
        + ties
        + (window == null || window.end() == ALL_ROWS ? "" : ", top " + window.end());
  }
}

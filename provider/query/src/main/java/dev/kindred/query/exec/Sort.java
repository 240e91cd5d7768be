package dev.kindred.query.exec;

import java.util.List;

/**
 * Sorts rows. If the input is in order by the first sort values, it only sorts each run of ties.
 */
public final class Sort extends Step {
  private final RowOrder order;
  private final int presorted;
  private final boolean topOnly;

  /**
   * Describes a sort.
   *
   * @param presorted by how many of the sort values the input is in order
   * @param topOnly whether no later step drops rows, so that those beyond the window are not kept
   */
  public Sort(Step input, RowOrder order, int presorted, boolean topOnly) {
    super(List.of(input));
    this.order = order;
    this.presorted = presorted;
    this.topOnly = topOnly;
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    // One more row than is wanted shows that the last run of ties has ended.
    long reading = presorted == 0 || expectedRows == ALL_ROWS ? ALL_ROWS : expectedRows + 1;
    return new SortedRows(openInput(run, reading), order, presorted, kept(run.window), run);
  }

  private long kept(Window window) {
    return topOnly ? window.end() : ALL_ROWS;
  }

  @Override
  String operation() {
    return "Sort";
  }

  @Override
  String detail(Window window) {
    String ties =
        presorted == 0 ? "" : ", within equal " + order.orderings().get(presorted - 1).value();
    return "by " + order + ties + (kept(window) == ALL_ROWS ? "" : ", top " + kept(window));
  }
}

package dev.kindred.query.exec;

import dev.kindred.query.exec.RowOrder.Ranked;
import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and sorts one run of ties at a time, holding at most twice the rows that are wanted. */
final class SortedRows implements RowStream {
  private final RowStream input;
  private final RowOrder order;
  private final int presorted;
  private final long wanted;
  private final MemoryBudget.Share memory;
  private final boolean required;
  private final List<Ranked> sorted = new ArrayList<>();
  private int position;
  private @Nullable Ranked startOfNextRun;

  SortedRows(
      RowStream input,
      RowOrder order,
      int presorted,
      long wanted,
      MemoryBudget.Share memory,
      boolean required) {
    this.input = input;
    this.order = order;
    this.presorted = presorted;
    this.wanted = wanted;
    this.memory = memory;
    this.required = required;
  }

  @Override
  public @Nullable Row next() {
    if (position == sorted.size()) {
      readRun();
    }
    return position < sorted.size() ? sorted.get(position++).row() : null;
  }

  private void readRun() {
    sorted.clear();
    memory.release();
    position = 0;
    Ranked first = startOfNextRun != null ? startOfNextRun : read();
    Ranked row = first;
    Ranked worstKept = null;
    boolean fits = true;
    while (fits
        && first != null
        && row != null
        && order.compare(first.values(), row.values(), presorted) == 0) {
      if (worstKept == null || order.compare(row, worstKept) < 0) {
        sorted.add(row);
        fits = hold(row);
      }
      if (sorted.size() / 2 >= wanted) {
        sortAndTrim();
        worstKept = sorted.get(sorted.size() - 1);
        memory.release();
        sorted.forEach(this::hold);
      }
      row = read();
    }
    startOfNextRun = row;
    sortAndTrim();
  }

  private boolean hold(Ranked row) {
    long size = MemoryBudget.sizeOf(row.row()) + MemoryBudget.sizeOf(Arrays.asList(row.values()));
    if (required) {
      memory.add(size);
    }
    return required || memory.tryAdd(size);
  }

  private void sortAndTrim() {
    sorted.sort(order::compare);
    if (sorted.size() > wanted) {
      sorted.subList((int) wanted, sorted.size()).clear();
    }
  }

  private @Nullable Ranked read() {
    Row row = input.next();
    return row == null ? null : order.rank(row);
  }
}

package dev.kindred.query.exec;

import dev.kindred.query.exec.RowOrder.Ranked;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** Gives each entity of several inputs once: the branches of an OR, or the values of an IN. */
public final class Union extends Step {
  /** More inputs than this are read ahead one after another, to bound the open scans. */
  private static final int MOST_MERGED = 64;

  private final Variable variable;
  private final RowOrder order;
  private final boolean overlapping;

  /**
   * Describes a union.
   *
   * @param order the order of every input, which the union keeps
   * @param overlapping whether an entity can be in more than one input
   */
  public Union(List<Step> inputs, Variable variable, RowOrder order, boolean overlapping) {
    super(inputs);
    this.variable = variable;
    this.order = order;
    this.overlapping = overlapping;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    List<Supplier<RowStream>> parts = new ArrayList<>();
    for (Step input : inputs) {
      for (Supplier<RowStream> part : input.parts(run, outer, expectedRows)) {
        parts.add(() -> input.counted(part.get(), run));
      }
    }
    if (parts.size() <= 1) {
      return RowStream.concat(parts);
    } else if (order.size() > 0 && parts.size() <= MOST_MERGED) {
      return merge(parts);
    }
    boolean few = parts.size() <= MOST_MERGED;
    RowStream rows = few ? RowStream.concat(parts) : RowStream.inTurn(parts);
    if (overlapping) {
      rows =
          Distinct.firstOfEach(
              rows, List.of(new Expression.KeyOf(variable)), false, run.share(this));
    }
    if (order.size() > 0) {
      return new SortedRows(rows, order, 0, ALL_ROWS, run.share(this), true);
    }
    return few ? rows : rows.readAhead(run.share(this));
  }

  private record Head(Ranked row, RowStream rest) {}

  /** The same entity has the same sort values in every input, so its repeats are neighbours. */
  private RowStream merge(List<Supplier<RowStream>> parts) {
    PriorityQueue<Head> heads = new PriorityQueue<>((a, b) -> order.compare(a.row, b.row));
    List<RowStream> toAdvance = new ArrayList<>(parts.size());
    parts.forEach(part -> toAdvance.add(part.get()));
    return () -> {
      for (RowStream stream : toAdvance) {
        Row row = stream.next();
        if (row != null) {
          heads.add(new Head(order.rank(row), stream));
        }
      }
      toAdvance.clear();
      Head least = heads.peek();
      if (least == null) {
        return null;
      }
      while (!heads.isEmpty() && order.compare(heads.element().row, least.row) == 0) {
        toAdvance.add(heads.remove().rest);
      }
      return least.row.row();
    };
  }

  @Override
  String operation() {
    return "Union";
  }

  @Override
  String detail(Window window) {
    return order.size() == 0 ? "" : "ordered by " + order;
  }
}

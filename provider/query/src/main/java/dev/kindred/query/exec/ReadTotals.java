package dev.kindred.query.exec;

import dev.kindred.query.tree.Expression.Total;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Passes on its input, after reading the counters that later steps use for many rows at once. */
public final class ReadTotals extends Step {
  private static final int FIRST_BATCH = 16;
  private static final int LARGEST_BATCH = 256;

  private final List<Total> totals;

  private ReadTotals(Step input, List<Total> totals) {
    super(List.of(input));
    this.totals = totals;
  }

  /** Returns a step whose rows are ready for some nodes: the input, if they use no counter. */
  public static Step before(List<? extends Node> nodes, Step input) {
    List<Total> totals = new ArrayList<>(Total.in(nodes));
    // A filter holds no row back, so what was read for it is still at hand.
    Step source = input instanceof Filter ? input.inputs.get(0) : input;
    if (source instanceof ReadTotals earlier) {
      totals.removeAll(earlier.totals);
    }
    return totals.isEmpty() ? input : new ReadTotals(input, List.copyOf(totals));
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return new Batches(run, openInput(run, outer, expectedRows), expectedRows);
  }

  @Override
  boolean readsInBatches() {
    return inputs.get(0).readsInBatches();
  }

  /** An outer row mostly has one match, so the first matches of all are read together. */
  @Override
  IntFunction<RowStream> rowsOfEach(Execution run, List<Row> outers, long expectedRows) {
    IntFunction<RowStream> each = inputs.get(0).openEach(run, outers, expectedRows);
    if (outers.size() == 1 || !readsInBatches()) {
      return i -> new Batches(run, each.apply(i), expectedRows);
    }
    List<Batches> streams = new ArrayList<>(outers.size());
    List<Row> firsts = new ArrayList<>(outers.size());
    for (int i = 0; i < outers.size(); i++) {
      Batches stream = new Batches(run, each.apply(i), expectedRows);
      stream.fill(1);
      streams.add(stream);
      firsts.addAll(stream.batch);
    }
    run.totals().readAhead(totals, firsts);
    return streams::get;
  }

  @Override
  String operation() {
    return "ReadTotals";
  }

  @Override
  String detail(Window window) {
    return Node.describe(totals);
  }

  private final class Batches implements RowStream {
    private final Execution run;
    private final RowStream input;
    private final List<Row> batch = new ArrayList<>();
    private int batchSize;
    private int taken;

    Batches(Execution run, RowStream input, long expectedRows) {
      this.run = run;
      this.input = input;
      this.batchSize = (int) Math.max(1, Math.min(expectedRows, FIRST_BATCH));
    }

    @Override
    public @Nullable Row next() {
      if (taken == batch.size()) {
        fill(batchSize);
        batchSize = Math.min(2 * batchSize, LARGEST_BATCH);
        run.totals().readAhead(totals, batch);
      }
      return taken < batch.size() ? batch.get(taken++) : null;
    }

    @Override
    public boolean skip() {
      return taken < batch.size() ? next() != null : input.skip();
    }

    void fill(int size) {
      batch.clear();
      taken = 0;
      for (Row row; batch.size() < size && (row = input.next()) != null; ) {
        batch.add(row);
      }
    }
  }
}

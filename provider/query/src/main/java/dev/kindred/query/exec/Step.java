package dev.kindred.query.exec;

import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.query.tree.Row;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operator of a plan. It holds no state of a run, so many threads may share it. */
public abstract class Step {
  /** The value of {@code expectedRows} when all rows will be read. */
  static final long ALL_ROWS = Long.MAX_VALUE;

  final List<Step> inputs;
  private int position;

  Step(List<Step> inputs) {
    this.inputs = inputs;
  }

  /**
   * Starts to give rows.
   *
   * @param outer the variables that are bound already, which each row extends
   * @param expectedRows a hint of how many will be taken
   */
  abstract RowStream rows(Execution run, Row outer, long expectedRows);

  /** Returns the name of this step in a printed plan. */
  abstract String operation();

  /** Describes the step, for a run that asks for a window of the results. */
  String detail(Window window) {
    return "";
  }

  /** Tells whether this step passes on its input unchanged, so that a printed plan omits it. */
  boolean isIdle(Window window) {
    return false;
  }

  /** Returns the inputs that a printed plan shows. */
  List<Step> shownInputs(StepCounts[] counts) {
    return inputs;
  }

  /** Returns this step's rows as streams that each are in its order, for a {@link Union}. */
  List<Supplier<RowStream>> parts(Execution run, Row outer, long expectedRows) {
    return List.of(() -> rows(run, outer, expectedRows));
  }

  /** Tells whether {@link #rowsOfEach} reads for several outer rows at once. */
  boolean readsInBatches() {
    return false;
  }

  /** Returns the rows for each of some outer rows, by the position of that. */
  IntFunction<RowStream> rowsOfEach(Execution run, List<Row> outers, long expectedRows) {
    return i -> rows(run, outers.get(i), expectedRows);
  }

  final RowStream open(Execution run, Row outer, long expectedRows) {
    return counted(rows(run, outer, expectedRows), run);
  }

  final IntFunction<RowStream> openEach(Execution run, List<Row> outers, long expectedRows) {
    IntFunction<RowStream> each = rowsOfEach(run, outers, expectedRows);
    return i -> counted(each.apply(i), run);
  }

  final RowStream openInput(Execution run, Row outer, long expectedRows) {
    return inputs.get(0).open(run, outer, expectedRows);
  }

  final StepCounts counts(Execution run) {
    return run.counts[position];
  }

  final StepCounts counts(StepCounts[] all) {
    return all[position];
  }

  final RowStream counted(RowStream rows, Execution run) {
    StepCounts counts = counts(run);
    return new RowStream() {
      @Override
      public @Nullable Row next() {
        Row row = rows.next();
        counts.rows += row == null ? 0 : 1;
        return row;
      }

      @Override
      public boolean skip() {
        boolean skipped = rows.skip();
        counts.rows += skipped ? 1 : 0;
        return skipped;
      }
    };
  }

  /** Gives this step and its inputs their places in a run's counts, and returns the next one. */
  final int number(int first) {
    position = first;
    int next = first + 1;
    for (Step input : inputs) {
      next = input.number(next);
    }
    return next;
  }

  final QueryPlan.Step describe(Window window, StepCounts[] all) {
    List<QueryPlan.Step> below =
        shownInputs(all).stream().map(step -> step.describe(window, all)).toList();
    if (isIdle(window) || this instanceof Choice && below.size() == 1) {
      return below.get(0);
    }
    StepCounts own = all[position];
    return new QueryPlan.Step(
        operation(), detail(window), own.rows, own.indexRowsRead, own.entitiesRead, below);
  }

  @Override
  public final String toString() {
    return (operation() + " " + detail(Window.ALL)).strip();
  }
}

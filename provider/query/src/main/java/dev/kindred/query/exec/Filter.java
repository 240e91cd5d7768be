package dev.kindred.query.exec;

import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Row;
import java.util.List;
import java.util.function.IntFunction;

/** Keeps the rows that meet a condition. */
public final class Filter extends Step {
  private final Condition condition;

  private Filter(Step input, Condition condition) {
    super(List.of(input));
    this.condition = condition;
  }

  /** Returns a step with the rows of the input that meet all conditions. */
  public static Step over(Step input, List<Condition> conditions) {
    Condition all = Condition.all(conditions);
    if (all.equals(Condition.ALWAYS)) {
      return input;
    }
    return input instanceof Filter inner
        ? over(inner.inputs.get(0), List.of(inner.condition, all))
        : new Filter(input, all);
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return openInput(run, outer, expectedRows).filter(condition::holds);
  }

  @Override
  boolean readsInBatches() {
    return inputs.get(0).readsInBatches();
  }

  @Override
  IntFunction<RowStream> rowsOfEach(Execution run, List<Row> outers, long expectedRows) {
    IntFunction<RowStream> each = inputs.get(0).openEach(run, outers, expectedRows);
    return i -> each.apply(i).filter(condition::holds);
  }

  @Override
  String operation() {
    return "Filter";
  }

  @Override
  String detail(Window window) {
    return condition.toString();
  }
}

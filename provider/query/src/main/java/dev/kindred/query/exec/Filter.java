package dev.kindred.query.exec;

import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Truth;
import java.util.List;

/** Keeps the rows that meet a condition. */
public final class Filter extends Step {
  private final Condition condition;

  private Filter(Step input, Condition condition) {
    super(List.of(input));
    this.condition = condition;
  }

  /** Returns a step with the rows of the input that meet all conditions. */
  public static Step over(Step input, List<Condition> conditions) {
    return conditions.isEmpty() ? input : new Filter(input, Condition.all(conditions));
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    return openInput(run, expectedRows)
        .filter(row -> condition.test(row, run.arguments) == Truth.TRUE);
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

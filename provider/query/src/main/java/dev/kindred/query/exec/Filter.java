package dev.kindred.query.exec;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression.Total;
import dev.kindred.query.tree.Row;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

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
    // Counters are read only for the rows that meet the other conditions.
    Map<Boolean, List<Condition>> byTotals =
        all.conjuncts().stream()
            .collect(Collectors.partitioningBy(part -> !Total.in(List.of(part)).isEmpty()));
    List<Condition> counted = requireNonNull(byTotals.get(true));
    if (!counted.isEmpty()) {
      Step others = over(input, requireNonNull(byTotals.get(false)));
      return new Filter(ReadTotals.before(counted, others), Condition.all(counted));
    }
    return input instanceof Filter inner
        ? new Filter(inner.inputs.get(0), Condition.all(List.of(inner.condition, all)))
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

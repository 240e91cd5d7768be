package dev.kindred.query.exec;

import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A right or full join: the rows of a join, and then the right side's entities that it left out.
 */
public final class PreservingJoin extends Step {
  private final Variable variable;

  /** Takes an inner or left join, and all entities of the variable on its right side. */
  public PreservingJoin(Step join, Step right, Variable variable) {
    super(List.of(join, right));
    this.variable = variable;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    Expression key = new Expression.KeyOf(variable);
    MemoryBudget.Share memory = run.share(this);
    Set<@Nullable Object> matched = new HashSet<>();
    Supplier<RowStream> joined =
        () ->
            openInput(run, outer, expectedRows)
                .filter(
                    row -> {
                      Object match = key.evaluate(row);
                      if (matched.add(match)) {
                        memory.add(HashKeys.ENTRY_SIZE + MemoryBudget.sizeOf(match));
                      }
                      return true;
                    });
    Supplier<RowStream> others =
        () ->
            inputs
                .get(1)
                .open(run, outer, expectedRows)
                .filter(row -> !matched.contains(key.evaluate(row)));
    return RowStream.inTurn(List.of(joined, others)).thenRelease(memory);
  }

  @Override
  String operation() {
    return "RightJoin";
  }
}

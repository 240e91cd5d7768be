package dev.kindred.query.exec;

import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the first of the rows that have equal values. */
public final class Distinct extends Step {
  private final List<Expression> values;
  private final boolean adjacent;

  /**
   * Compares rows by some values.
   *
   * @param adjacent whether equal rows follow each other, so that only the last is remembered
   */
  public Distinct(Step input, List<Expression> values, boolean adjacent) {
    super(List.of(input));
    this.values = values;
    this.adjacent = adjacent;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return firstOfEach(openInput(run, outer, expectedRows), values, adjacent, run.share(this));
  }

  static RowStream firstOfEach(
      RowStream rows, List<Expression> values, boolean adjacent, MemoryBudget.Share memory) {
    Set<@Nullable Object> seen = new HashSet<>();
    return rows.filter(
            row -> {
              Object key = HashKeys.of(values, row);
              if (seen.contains(key)) {
                return false;
              } else if (adjacent) {
                seen.clear();
              } else {
                memory.add(HashKeys.ENTRY_SIZE + MemoryBudget.sizeOf(key));
              }
              return seen.add(key);
            })
        .thenRelease(memory);
  }

  @Override
  String operation() {
    return "Distinct";
  }

  @Override
  String detail(Window window) {
    return Node.describe(values);
  }
}

package dev.kindred.query.exec;

import dev.kindred.datastore.Values;
import dev.kindred.query.tree.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the first of the rows that have equal values. */
public final class Distinct extends Step {
  private final List<Expression> values;

  /** Compares rows by some values. */
  public Distinct(Step input, List<Expression> values) {
    super(List.of(input));
    this.values = values;
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    // Equal stored values need not be equal objects: 1.0 and 1.00, or one instant in two zones.
    Set<List<@Nullable Object>> seen = new TreeSet<>(Values::compare);
    return openInput(run, expectedRows)
        .filter(
            row -> {
              List<@Nullable Object> tuple = new ArrayList<>(values.size());
              values.forEach(value -> tuple.add(value.evaluate(row, run.arguments)));
              return seen.add(tuple);
            });
  }

  @Override
  String operation() {
    return "Distinct";
  }

  @Override
  String detail(Window window) {
    return values.stream().map(Expression::toString).collect(Collectors.joining(", "));
  }
}

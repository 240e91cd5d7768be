package dev.kindred.query.exec;

import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Variable;
import java.util.List;

/** Gives one row: the number of rows of its input. */
public final class Count extends Step {
  /** Reads the number from the row. */
  public static final Expression.Property VALUE =
      new Expression.Property(new Variable(0, null), "count", DataType.LONG);

  /** Counts the rows of a step. */
  public Count(Step input) {
    super(List.of(input));
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    RowStream input = openInput(run, ALL_ROWS);
    long count = 0;
    while (input.skip()) {
      count++;
    }
    return RowStream.of(List.of(new ValueRow(null, List.of(VALUE.name()), new Object[] {count})));
  }

  @Override
  String operation() {
    return "Count";
  }

  @Override
  String detail(Window window) {
    return "";
  }
}

package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import java.util.List;

/** Gives the outer row once, as the start of a FROM clause that has only left joins. */
public final class Start extends Step {
  /** Makes the step. */
  public Start() {
    super(List.of());
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return RowStream.of(List.of(outer));
  }

  @Override
  String operation() {
    return "OneRow";
  }
}

package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a row for each position in a list. */
public final class Unnest extends Step {
  private final Source.Elements source;

  /** Reads a list of the outer row. */
  public Unnest(Source.Elements source) {
    super(List.of());
    this.source = source;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    int size = source.list().elements(outer).size();
    return new RowStream() {
      private long position;

      @Override
      public @Nullable Row next() {
        run.tick();
        return position < size ? outer.with(source.variable(), position++) : null;
      }
    };
  }

  @Override
  String operation() {
    return "Unnest";
  }

  @Override
  String detail(Window window) {
    return source.variable().label(source.list());
  }
}

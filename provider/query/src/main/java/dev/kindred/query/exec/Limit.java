package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the offset and the limit of a run's {@link Window}, and reads nothing beyond it. */
public final class Limit extends Step {
  /** Limits the rows of a step. */
  public Limit(Step input) {
    super(List.of(input));
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    Window window = run.window;
    if (window.limit() == 0) {
      return RowStream.EMPTY;
    }
    RowStream input = openInput(run, window.end());
    for (long skipped = 0; skipped < window.offset(); skipped++) {
      if (!input.skip()) {
        return RowStream.EMPTY;
      }
    }
    StepCounts counts = counts(run);
    return new RowStream() {
      @Override
      public @Nullable Row next() {
        return counts.rows < window.limit() ? input.next() : null;
      }

      @Override
      public boolean skip() {
        return counts.rows < window.limit() && input.skip();
      }
    };
  }

  @Override
  boolean isIdle(Window window) {
    return !window.isLimited();
  }

  @Override
  String operation() {
    return "Limit";
  }

  @Override
  String detail(Window window) {
    String limit = window.limit() == Long.MAX_VALUE ? "all" : String.valueOf(window.limit());
    return window.offset() == 0 ? limit : limit + " after " + window.offset();
  }
}

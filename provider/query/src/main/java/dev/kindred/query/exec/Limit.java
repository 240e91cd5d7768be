package dev.kindred.query.exec;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.tree.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies an offset and a limit, and reads nothing beyond it. */
public final class Limit extends Step {
  private final Span span;

  /** Limits the rows of a step. */
  public Limit(Step input, Span span) {
    super(List.of(input));
    this.span = span;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    Window window = span.window(run, outer);
    if (!window.isLimited()) {
      return openInput(run, outer, expectedRows);
    } else if (window.limit() == 0) {
      return RowStream.EMPTY;
    }
    RowStream input = openInput(run, outer, window.end());
    for (long skipped = 0; skipped < window.offset(); skipped++) {
      if (!input.skip()) {
        return RowStream.EMPTY;
      }
    }
    return new RowStream() {
      private long taken;

      @Override
      public @Nullable Row next() {
        return taken++ < window.limit() ? input.next() : null;
      }

      @Override
      public boolean skip() {
        return taken++ < window.limit() && input.skip();
      }
    };
  }

  @Override
  boolean isIdle(Window window) {
    return span.isAll(window);
  }

  @Override
  String operation() {
    return "Limit";
  }

  @Override
  String detail(Window asked) {
    Window window = span.knownWindow(asked);
    Object offset = window == null ? span.offset() : window.offset() == 0 ? null : window.offset();
    Object limit =
        window == null ? span.limit() : window.limit() == Long.MAX_VALUE ? null : window.limit();
    return requireNonNullElse(limit, "all") + (offset == null ? "" : " after " + offset);
  }
}

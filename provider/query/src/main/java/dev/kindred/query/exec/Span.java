package dev.kindred.query.exec;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The part of its rows that a query returns.
 *
 * @param offset the query's own offset, or null
 * @param limit its own limit, or null
 * @param outermost whether the window of the run applies, within that part
 */
public record Span(@Nullable Expression offset, @Nullable Expression limit, boolean outermost) {
  Window window(Execution run, Row row) {
    return window(run.window, count -> (Long) requireNonNull(count.evaluate(row)));
  }

  /** Tells whether all rows are returned, when a run asks for a window. */
  boolean isAll(Window asked) {
    return offset == null && limit == null && !(outermost && asked.isLimited());
  }

  /** Returns the window if the query has no parameter in it, or else null. */
  @Nullable Window knownWindow(Window asked) {
    return offset instanceof Expression.Argument || limit instanceof Expression.Argument
        ? null
        : window(asked, count -> (Long) requireNonNull(((Expression.Literal) count).value()));
  }

  private Window window(Window asked, ToLongFunction<Expression> value) {
    if (offset == null && limit == null) {
      return outermost ? asked : Window.ALL;
    }
    Window own =
        Window.of(
            offset == null ? 0 : value.applyAsLong(offset),
            limit == null ? Long.MAX_VALUE : value.applyAsLong(limit));
    return outermost ? own.narrow(asked.offset(), asked.limit()) : own;
  }
}

package dev.kindred.query.exec;

import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.query.tree.Expression;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The state of one run of a plan, for one thread. */
final class Execution {
  final ReadView view;
  final String namespace;
  final @Nullable Object[] arguments;
  final Window window;
  final StepCounts[] counts;

  private final long started;
  private @Nullable Duration timeout;

  Execution(Request request, @Nullable Object[] arguments, int steps) {
    this.view = request.session().view();
    this.namespace = request.namespace();
    this.arguments = arguments;
    this.window = request.window();
    this.counts = StepCounts.zeros(steps);
    this.timeout = request.timeout();
    this.started = timeout == null ? 0 : System.nanoTime();
  }

  void checkClock() {
    if (timeout != null && System.nanoTime() - started > timeout.toNanos()) {
      throw new DatastoreTimeoutException(
          "The query ran past its timeout of " + timeout.toMillis() + " ms");
    }
  }

  void stopClock() {
    timeout = null;
  }

  @Nullable Object constant(Expression expression) {
    return expression.evaluate(ValueRow.EMPTY, arguments);
  }
}

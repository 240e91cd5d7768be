package dev.kindred.query.exec;

import dev.kindred.datastore.store.ReadView;
import dev.kindred.query.tree.Expression;
import org.jspecify.annotations.Nullable;

/** The state of one run of a plan, for one thread. */
final class Execution {
  final ReadView view;
  final String namespace;
  final @Nullable Object[] arguments;
  final Window window;
  final StepCounts[] counts;

  Execution(
      ReadView view, String namespace, @Nullable Object[] arguments, Window window, int steps) {
    this.view = view;
    this.namespace = namespace;
    this.arguments = arguments;
    this.window = window;
    this.counts = StepCounts.zeros(steps);
  }

  @Nullable Object constant(Expression expression) {
    return expression.evaluate(ValueRow.EMPTY, arguments);
  }
}

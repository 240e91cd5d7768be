package dev.kindred.query.bind;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.query.exec.Count;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.plan.PreparedSelect;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Select;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query over mapped classes, ready to run with any parameter values. Safe for many threads. */
public final class MappedQuery {
  private final PreparedSelect prepared;
  private final List<Expression> columns;
  private final List<Class<?>> columnTypes;
  private final List<QueryParameter> parameters;
  private final List<Input> inputs;
  private final Object[] sampleArguments;
  private final Input offset;
  private final Input limit;

  MappedQuery(Select select, Catalog catalog, Arguments arguments, Input offset, Input limit) {
    this.prepared = new PreparedSelect(select, catalog);
    this.columns = select.count() ? List.of(Count.VALUE) : List.copyOf(select.columns());
    this.columnTypes = columns.stream().<Class<?>>map(column -> column.type().javaClass()).toList();
    this.parameters = List.copyOf(arguments.parameters.values());
    this.inputs = List.copyOf(arguments.inputs);
    this.sampleArguments = arguments.samples.toArray();
    this.offset = offset;
    this.limit = limit;
  }

  /** Returns the parameters, in the order in which they were first mentioned. */
  public List<QueryParameter> parameters() {
    return parameters;
  }

  /** Returns the Java class of each column. */
  public List<Class<?>> columnTypes() {
    return columnTypes;
  }

  /** Tells whether a column holds entities. */
  public boolean isEntity(int column) {
    return columns.get(column) instanceof Expression.Whole;
  }

  /**
   * Starts a run.
   *
   * @param request whose window is taken within the query's own range
   * @param values the Java value of each parameter
   * @param streaming whether results without a set order should come unsorted, and so at once
   */
  public Results run(Request request, @Nullable Object[] values, boolean streaming) {
    @Nullable Object[] arguments = arguments(values);
    Window window = window(values, request.window());
    return prepared
        .plan(arguments, !streaming || window.isLimited())
        .run(
            new Request(request.session(), request.namespace(), window, request.timeout()),
            arguments);
  }

  /**
   * Plans a run without starting it.
   *
   * @param values the Java value of each parameter, or null to assume typical ones
   */
  public QueryPlan explain(@Nullable Object @Nullable [] values, Window page) {
    return values == null
        ? prepared.plan(sampleArguments, true).describe(page)
        : prepared.plan(arguments(values), true).describe(window(values, page));
  }

  /**
   * Returns a column of a row: an {@link Entity} to make the object from, or else the Java value.
   */
  public @Nullable Object value(int column, Results results, Row row) {
    Expression expression = columns.get(column);
    Object stored = results.value(expression, row);
    return stored instanceof Entity ? stored : expression.type().fromStored(stored);
  }

  private @Nullable Object[] arguments(@Nullable Object[] values) {
    @Nullable Object[] arguments = new Object[inputs.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = inputs.get(i).compute(values);
    }
    return arguments;
  }

  private Window window(@Nullable Object[] values, Window page) {
    return Window.of(rows(offset, values), rows(limit, values)).narrow(page.offset(), page.limit());
  }

  private static long rows(Input count, @Nullable Object[] values) {
    return (Long) Objects.requireNonNull(count.compute(values));
  }
}

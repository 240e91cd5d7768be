package dev.kindred.query.bind;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Session;
import dev.kindred.query.exec.Count;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.plan.PreparedSelect;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Select;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A query over mapped classes, ready to run with any parameter values. Safe for many threads. */
public final class MappedQuery {
  private final PreparedSelect prepared;
  private final List<Expression> columns;
  private final List<QueryParameter> parameters;
  private final List<Input> inputs;
  private final Object[] sampleArguments;
  private final Input offset;
  private final Input limit;

  MappedQuery(Select select, Catalog catalog, Arguments arguments, Input offset, Input limit) {
    this.prepared = new PreparedSelect(select, catalog);
    this.columns = select.count() ? List.of(Count.VALUE) : List.copyOf(select.columns());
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

  /** Returns the class of the results: that of the one column, or an array for several. */
  public Class<?> resultType() {
    return columns.size() == 1 ? columns.get(0).type().javaClass() : Object[].class;
  }

  /**
   * Starts a run.
   *
   * @param values the Java value of each parameter
   * @param page the part of the results to return, within the query's own range
   * @param streaming whether results without a set order should come unsorted, and so at once
   */
  public Results run(
      Session session,
      String namespace,
      @Nullable Object[] values,
      Window page,
      boolean streaming) {
    @Nullable Object[] arguments = arguments(values);
    Window window = window(values, page);
    return prepared
        .plan(arguments, !streaming || window.isLimited())
        .run(session, namespace, arguments, window);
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
   * Returns the Java result for a row.
   *
   * @param objects gives the object of a mapped class for an entity
   */
  public @Nullable Object result(
      Results results, Row row, BiFunction<Class<?>, Entity, Object> objects) {
    if (columns.size() == 1) {
      return column(columns.get(0), results, row, objects);
    }
    @Nullable Object[] tuple = new Object[columns.size()];
    for (int i = 0; i < tuple.length; i++) {
      tuple[i] = column(columns.get(i), results, row, objects);
    }
    return tuple;
  }

  private static @Nullable Object column(
      Expression column, Results results, Row row, BiFunction<Class<?>, Entity, Object> objects) {
    Object stored = results.value(column, row);
    return stored instanceof Entity entity
        ? objects.apply(column.type().javaClass(), entity)
        : column.type().fromStored(stored);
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

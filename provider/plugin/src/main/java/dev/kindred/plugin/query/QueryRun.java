package dev.kindred.plugin.query;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.query.bind.MappedQuery;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Results;
import dev.kindred.query.exec.Window;
import dev.kindred.query.tree.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a query in a manager, which gives managed objects and Java values. */
public final class QueryRun implements AutoCloseable {
  private final MappedQuery query;
  private final Results results;
  private final boolean asArrays;

  /** The mapping of each column that is an entity. */
  private final @Nullable EntityMapping[] mappings;

  /**
   * Starts a run.
   *
   * @param page the part of the results to return
   * @param streaming whether they will be taken through {@link #next}
   */
  public QueryRun(
      UnitOfWork work,
      ResultForm form,
      @Nullable Object[] values,
      Window page,
      @Nullable Duration timeout,
      boolean streaming) {
    String namespace = work.shared().store().settings().namespace();
    this.query = form.query();
    this.asArrays = form.asArrays();
    this.mappings = new EntityMapping[query.columnTypes().size()];
    for (int column = 0; column < mappings.length; column++) {
      mappings[column] =
          query.isEntity(column) ? work.mappingOf(query.columnTypes().get(column)) : null;
    }
    this.results =
        query.run(new Request(work.session(), namespace, page, timeout), values, streaming);
  }

  /** Returns all results in a list of the caller's, and ends the run. */
  public List<@Nullable Object> toList(UnitOfWork work) {
    List<Row> rows = new ArrayList<>();
    for (Row row = nextRow(work); row != null; row = nextRow(work)) {
      rows.add(row);
    }
    return resultsOf(rows, work);
  }

  /**
   * Returns the next result in a list, which is empty at the end. No object is made ahead of its
   * turn, so the caller may clear the manager between two.
   */
  public List<@Nullable Object> next(UnitOfWork work) {
    Row row = nextRow(work);
    results.stopClock();
    return row == null ? List.of() : resultsOf(List.of(row), work);
  }

  private @Nullable Row nextRow(UnitOfWork work) {
    Row row = results.next();
    while (row != null && isRemoved(row, work)) {
      row = results.next();
    }
    return row;
  }

  /**
   * An object that was removed and not flushed is still in the store, but a find has lost it too.
   */
  private boolean isRemoved(Row row, UnitOfWork work) {
    for (int column = 0; column < mappings.length; column++) {
      EntityMapping mapping = mappings[column];
      if (mapping != null && query.value(column, results, row) instanceof Entity entity) {
        ManagedObject known = work.known(mapping.id().referenceOf(entity.key()));
        if (known != null && known.isRemoved()) {
          return true;
        }
      }
    }
    return false;
  }

  private List<@Nullable Object> resultsOf(List<Row> rows, UnitOfWork work) {
    if (!asArrays) {
      return column(0, rows, work);
    }
    int width = mappings.length;
    @Nullable Object[][] tuples = new Object[rows.size()][width];
    for (int column = 0; column < width; column++) {
      List<@Nullable Object> values = column(column, rows, work);
      for (int row = 0; row < tuples.length; row++) {
        tuples[row][column] = values.get(row);
      }
    }
    return new ArrayList<>(Arrays.asList(tuples));
  }

  /** The objects of a column are made together, so that their eager relations load in batches. */
  private List<@Nullable Object> column(int column, List<Row> rows, UnitOfWork work) {
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    for (Row row : rows) {
      values.add(query.value(column, results, row));
    }
    EntityMapping mapping = mappings[column];
    if (mapping == null) {
      return values;
    }
    List<Entity> entities = new ArrayList<>(values.size());
    values.forEach(value -> entities.add((Entity) value));
    return new ArrayList<>(work.loader().objectsFor(mapping, entities));
  }

  /** Returns the plan with the rows read so far. */
  public QueryPlan plan() {
    return results.plan();
  }

  @Override
  public void close() {
    results.close();
  }
}

package dev.kindred.plugin.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.plugin.context.Locks;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.exec.Results;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.result.Output;
import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a query in a manager, which gives managed objects and Java values. */
public final class QueryRun implements AutoCloseable {
  private final Invocation call;
  private final Output output;
  private final List<Output.Instance> entityColumns;
  private Results results;
  private @Nullable Row last;

  /**
   * Starts a run.
   *
   * @param output how each result is made
   * @param gathered whether all results will be taken at once
   */
  public QueryRun(UnitOfWork work, Invocation call, Output output, boolean gathered) {
    this.call = call;
    this.output = output;
    this.entityColumns = call.query().entityOutputs();
    this.results = call.start(work, gathered ? Arrangement.BY_ID : Arrangement.ANY);
  }

  /**
   * Returns the results in a list of the caller's, and ends the run.
   *
   * @param most how many are wanted at most
   * @param made hears of each managed object among them
   */
  public List<@Nullable Object> toList(UnitOfWork work, int most, Consumer<Object> made) {
    return output.read(rows(work, most, row -> true), new ManagedInstances(work, made));
  }

  /**
   * Like {@link #toList}, but locks the results. If one changes during the wait, the query runs
   * again.
   */
  public List<@Nullable Object> toLockedList(
      UnitOfWork work, int most, Consumer<Object> made, RowLock lock) {
    if (entityColumns.isEmpty() && call.query().mergesRows()) {
      throw new InvalidQueryException(
          "Values that are grouped, distinct or combined cannot be locked; select the entities");
    }
    Set<Key> held = new HashSet<>();
    Invocation each = lock.skipsLocked() ? call.withoutLimit() : call;
    while (true) {
      List<Entity> read = new ArrayList<>();
      results.close();
      results = each.start(work, call.page().isLimited() ? Arrangement.PAGE : Arrangement.BY_ID);
      List<@Nullable Object[]> rows =
          rows(
              work,
              (int) Math.min(most, call.page().limit()),
              row -> {
                List<Entity> entities = entitiesIn(row);
                boolean admitted = lock.admits(work, entities);
                read.addAll(admitted ? entities : List.of());
                return admitted;
              });
      if (new Locks(work).confirm(read.stream(), held, lock.mode(), lock.timeout())) {
        return output.read(rows, new ManagedInstances(work, made));
      }
    }
  }

  /** Returns the entities that a row gives, or else those that its values come from. */
  private List<Entity> entitiesIn(@Nullable Object[] columns) {
    Stream<@Nullable Object> values =
        entityColumns.isEmpty()
            ? requireNonNull(last).values().stream()
            : entityColumns.stream().map(column -> columns[column.column()]);
    return values.filter(Entity.class::isInstance).map(Entity.class::cast).toList();
  }

  private List<@Nullable Object[]> rows(
      UnitOfWork work, int most, Predicate<@Nullable Object[]> admitted) {
    // Like Hibernate, we give an entity once if it is the whole result, however often it is joined.
    Set<Key> seen =
        output instanceof Output.Instance && call.query().mayRepeatResults()
            ? new HashSet<>()
            : null;
    List<@Nullable Object[]> rows = new ArrayList<>();
    try (Results reading = results) {
      for (@Nullable Object[] row; rows.size() < most && (row = nextRow(reading, work)) != null; ) {
        if ((seen == null || seen.add(row[0] instanceof Entity entity ? entity.key() : null))
            && admitted.test(row)) {
          rows.add(row);
        }
      }
    }
    return rows;
  }

  /**
   * Returns the next result in a list, which is empty at the end. No object is made ahead of its
   * turn, so the caller may clear the manager between two.
   */
  public List<@Nullable Object> next(UnitOfWork work, Consumer<Object> made) {
    @Nullable Object[] row = nextRow(results, work);
    results.stopClock();
    return row == null
        ? List.of()
        : output.read(Collections.singletonList(row), new ManagedInstances(work, made));
  }

  /**
   * Returns some next results of a query for entities, as they are stored. There are none at the
   * end.
   */
  public List<Entity> nextEntities(UnitOfWork work, int most) {
    List<Entity> entities = new ArrayList<>();
    for (@Nullable Object[] row;
        entities.size() < most && (row = nextRow(results, work)) != null; ) {
      entities.add((Entity) requireNonNull(row[0]));
    }
    results.stopClock();
    return entities;
  }

  private @Nullable Object @Nullable [] nextRow(Results reading, UnitOfWork work) {
    for (Row row = reading.next(); row != null; row = reading.next()) {
      last = row;
      @Nullable Object[] columns = call.query().columns(row);
      if (!isRemoved(columns, work)) {
        return columns;
      }
    }
    return null;
  }

  /**
   * An object that was removed and not flushed is still in the store, but a find has lost it too.
   */
  private boolean isRemoved(@Nullable Object[] columns, UnitOfWork work) {
    for (Output.Instance column : entityColumns) {
      if (columns[column.column()] instanceof Entity entity) {
        ManagedObject known =
            work.known(((MappedEntity) column.type()).mapping.id().referenceOf(entity.key()));
        if (known != null && known.isRemoved()) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns the place after the last result that was given.
   *
   * @throws IllegalStateException if the results have no order that can be resumed
   */
  public Cursor cursor() {
    if (results.cursorValues().isEmpty() || call.query().isCompound()) {
      throw new IllegalStateException(
          "The results have no order to resume. Give the query an ORDER BY, or set "
              + QueryOptions.CURSOR
              + " to an empty text for the first page.");
    }
    Cursor start = call.cursor();
    return last == null && start != null
        ? start
        : Cursor.at(call.query().fingerprint(), last == null ? List.of() : results.position(last));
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

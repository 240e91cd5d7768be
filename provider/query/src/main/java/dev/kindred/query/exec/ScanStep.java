package dev.kindred.query.exec;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.Values;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a {@link ScanPath}, and gives each entity once. */
public final class ScanStep extends Step {
  private final ScanPath path;
  private final @Nullable Points many;
  private final List<String> coveredProperties;
  private final Reading reading;

  /** The properties of an entity that is made from an index row, and the column of each. */
  private final @Nullable PropertyNames names;

  private final int[] columns;

  /**
   * How the rows of a path are read.
   *
   * @param columns the properties to take from the index row, or null to read the entity
   * @param answered the conditions that the path answers, to be checked again for lists
   * @param representatives for each free column, the value of a list whose row stands for the
   *     entity
   * @param cursorValues which of a cursor's values the free columns, and then the key, start from
   */
  public record Reading(
      @Nullable List<String> columns,
      Condition answered,
      List<Expression> representatives,
      List<Integer> cursorValues) {}

  /** Describes a scan. If the path has many values, the step must be the input of a union. */
  public ScanStep(ScanPath path, Reading reading) {
    super(List.of());
    this.path = path;
    this.many = path.many();
    this.coveredProperties = path.coveredProperties();
    this.reading = reading;
    this.names = reading.columns == null ? null : PropertyNames.of(reading.columns);
    this.columns =
        requireNonNullElse(reading.columns, List.<String>of()).stream()
            .mapToInt(coveredProperties::indexOf)
            .toArray();
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return RowStream.concat(parts(run, outer, expectedRows));
  }

  @Override
  List<Supplier<RowStream>> parts(Execution run, Row outer, long expectedRows) {
    ScanBinding binding = new ScanBinding(path, run, outer);
    Points ancestor = path.ancestor();
    List<? extends @Nullable Key> ancestors =
        ancestor == null ? none() : binding.ancestors(ancestor, counts(run));
    List<@Nullable Object> choices =
        many == null || many == ancestor ? none() : many.values(run, outer);
    List<Supplier<RowStream>> parts = new ArrayList<>();
    for (Key key : ancestors) {
      for (Object choice : choices) {
        Scan scan = binding.scan(key, choice);
        if (scan != null) {
          parts.add(() -> resume(scan, binding, run, outer, expectedRows));
        }
      }
    }
    return parts;
  }

  private static <T> List<@Nullable T> none() {
    return Collections.singletonList(null);
  }

  private RowStream resume(
      Scan scan, ScanBinding binding, Execution run, Row outer, long expectedRows) {
    if (run.window.after().isEmpty() || reading.cursorValues.isEmpty()) {
      return new ScannedRows(scan, run, outer, expectedRows);
    }
    List<@Nullable Object> cursor = new ArrayList<>();
    reading.cursorValues.forEach(position -> cursor.add(run.window.after().get(position)));
    List<Supplier<RowStream>> pieces = new ArrayList<>();
    for (Scan piece : binding.from(scan, cursor)) {
      pieces.add(() -> new ScannedRows(piece, run, outer, expectedRows));
    }
    return RowStream.concat(pieces);
  }

  @Override
  String operation() {
    return path.operation();
  }

  @Override
  String detail(Window window) {
    return path + (reading.columns == null ? "" : ", index only");
  }

  private final class ScannedRows implements RowStream, Scope.Resource {
    private final Execution run;
    private final Row outer;
    private final StepCounts counts;
    private final @Nullable Scope scope;
    private final Rows rows;
    private long indexRowsCounted;
    private long entitiesCounted;
    private boolean ended;

    ScannedRows(Scan scan, Execution run, Row outer, long expectedRows) {
      Scan hinted = expectedRows < Integer.MAX_VALUE ? scan.expecting((int) expectedRows) : scan;
      this.run = run;
      this.outer = outer;
      this.counts = counts(run);
      this.scope = run.scope();
      this.rows = run.view.scan(names == null ? hinted : hinted.withKeysOnly());
      if (scope != null) {
        scope.add(this);
      }
    }

    @Override
    public @Nullable Row next() {
      if (!advance()) {
        return null;
      }
      Entity entity = names == null || isFromList() ? rows.entity() : indexRow(names);
      count();
      return outer.with(path.variable(), entity);
    }

    @Override
    public boolean skip() {
      boolean found = advance();
      count();
      return found;
    }

    private boolean advance() {
      while (!ended) {
        run.tick();
        boolean more = rows.next();
        if (more && (!isFromList() || standsForItsEntity())) {
          return true;
        }
        count();
        if (!more) {
          release();
        }
      }
      return false;
    }

    @Override
    public void release() {
      ended = true;
      rows.close();
      if (scope != null) {
        scope.remove(this);
      }
    }

    private boolean isFromList() {
      return !path.indexes().isEmpty() && rows.multiValued();
    }

    /** A list has a row for each value. Choosing by value needs no memory, and suits cursors. */
    private boolean standsForItsEntity() {
      Row row = outer.with(path.variable(), rows.entity());
      int column = coveredProperties.size() - reading.representatives.size();
      for (Expression representative : reading.representatives) {
        if (Values.compare(rows.value(column++), representative.evaluate(row)) != 0) {
          return false;
        }
      }
      return reading.answered.holds(row);
    }

    private Entity indexRow(PropertyNames properties) {
      @Nullable Object[] values = new Object[columns.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = rows.value(columns[i]);
      }
      return Entity.of(rows.key(), properties, values);
    }

    private void count() {
      counts.indexRowsRead += rows.indexRowsRead() - indexRowsCounted;
      counts.entitiesRead += rows.entitiesRead() - entitiesCounted;
      indexRowsCounted = rows.indexRowsRead();
      entitiesCounted = rows.entitiesRead();
    }
  }
}

package dev.kindred.query.exec;

import dev.kindred.Key;
import dev.kindred.datastore.Values;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Truth;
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
  }

  @Override
  RowStream rows(Execution run, long expectedRows) {
    return RowStream.concat(parts(run, expectedRows));
  }

  @Override
  List<Supplier<RowStream>> parts(Execution run, long expectedRows) {
    ScanBinding binding = new ScanBinding(path, run);
    Points ancestor = path.ancestor();
    List<? extends @Nullable Key> ancestors =
        ancestor == null ? none() : binding.ancestors(ancestor, counts(run));
    List<@Nullable Object> choices = many == null || many == ancestor ? none() : many.values(run);
    List<Supplier<RowStream>> parts = new ArrayList<>();
    for (Key key : ancestors) {
      for (Object choice : choices) {
        Scan scan = binding.scan(key, choice);
        if (scan != null) {
          parts.add(() -> resume(scan, binding, run, expectedRows));
        }
      }
    }
    return parts;
  }

  private static <T> List<@Nullable T> none() {
    return Collections.singletonList(null);
  }

  private RowStream resume(Scan scan, ScanBinding binding, Execution run, long expectedRows) {
    if (run.window.after().isEmpty()) {
      return new ScannedRows(scan, run, expectedRows);
    }
    List<@Nullable Object> cursor = new ArrayList<>();
    reading.cursorValues.forEach(position -> cursor.add(run.window.after().get(position)));
    List<Supplier<RowStream>> pieces = new ArrayList<>();
    for (Scan piece : binding.from(scan, cursor)) {
      pieces.add(() -> new ScannedRows(piece, run, expectedRows));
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

  private final class ScannedRows implements RowStream {
    private final Execution run;
    private final StepCounts counts;
    private final Rows rows;
    private long indexRowsCounted;
    private long entitiesCounted;
    private boolean ended;

    ScannedRows(Scan scan, Execution run, long expectedRows) {
      Scan hinted = expectedRows < Integer.MAX_VALUE ? scan.expecting((int) expectedRows) : scan;
      this.run = run;
      this.counts = counts(run);
      this.rows = run.view.scan(reading.columns == null ? hinted : hinted.withKeysOnly());
    }

    @Override
    public @Nullable Row next() {
      if (!skip()) {
        return null;
      }
      List<String> columns = reading.columns;
      Row row = columns == null || isFromList() ? new EntityRow(rows.entity()) : indexRow(columns);
      count();
      return row;
    }

    @Override
    public boolean skip() {
      while (!ended) {
        run.checkClock();
        ended = !rows.next();
        boolean found = !ended && (!isFromList() || standsForItsEntity());
        count();
        if (found) {
          return true;
        } else if (ended) {
          rows.close();
        }
      }
      return false;
    }

    private boolean isFromList() {
      return !path.indexes().isEmpty() && rows.multiValued();
    }

    /** A list has a row for each value. Choosing by value needs no memory, and suits cursors. */
    private boolean standsForItsEntity() {
      Row row = new EntityRow(rows.entity());
      int column = coveredProperties.size() - reading.representatives.size();
      for (Expression representative : reading.representatives) {
        if (Values.compare(rows.value(column++), representative.evaluate(row, run.arguments))
            != 0) {
          return false;
        }
      }
      return reading.answered.test(row, run.arguments) == Truth.TRUE;
    }

    private Row indexRow(List<String> columns) {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = rows.value(coveredProperties.indexOf(columns.get(i)));
      }
      return new ValueRow(rows.key(), columns, values);
    }

    private void count() {
      counts.indexRowsRead += rows.indexRowsRead() - indexRowsCounted;
      counts.entitiesRead += rows.entitiesRead() - entitiesCounted;
      indexRowsCounted = rows.indexRowsRead();
      entitiesCounted = rows.entitiesRead();
    }
  }
}

package dev.kindred.query.exec;

import dev.kindred.query.tree.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the right input for each row of the left, and keeps the order of the left. */
public final class Join extends Step {
  private static final int FIRST_BATCH = 16;
  private static final int LARGEST_BATCH = 256;

  /** Which rows a join gives. */
  public enum Type {
    /** Each match. */
    INNER("Join"),
    /** Each match, or the left row alone if it has none. */
    LEFT("LeftJoin"),
    /** The left rows that have a match. */
    SEMI("SemiJoin"),
    /** The left rows that have none. */
    ANTI("AntiJoin");

    private final String operation;

    Type(String operation) {
      this.operation = operation;
    }
  }

  private final Type type;

  /** Joins two steps, of which the right may use the variables of the left. */
  public Join(Type type, Step left, Step right) {
    super(List.of(left, right));
    this.type = type;
  }

  @Override
  RowStream rows(Execution run, Row outer, long expectedRows) {
    return new Joined(run, openInput(run, outer, expectedRows), expectedRows);
  }

  @Override
  String operation() {
    return type.operation;
  }

  private final class Joined implements RowStream {
    private final Execution run;
    private final RowStream lefts;
    private final long expectedRows;
    private final boolean filters = type == Type.SEMI || type == Type.ANTI;
    private final List<Row> batch = new ArrayList<>();
    private int batchSize;
    private int taken;
    private IntFunction<RowStream> matchesOf = i -> RowStream.EMPTY;
    private RowStream matches = RowStream.EMPTY;

    /** The left row that a left join has found no match for so far. */
    private @Nullable Row unmatched;

    Joined(Execution run, RowStream lefts, long expectedRows) {
      this.run = run;
      this.lefts = lefts;
      this.expectedRows = expectedRows;
      this.batchSize =
          inputs.get(1).readsInBatches() ? (int) Math.min(expectedRows, FIRST_BATCH) : 1;
    }

    @Override
    public @Nullable Row next() {
      while (true) {
        Row match = matches.next();
        Row row = match != null ? match : unmatched;
        unmatched = null;
        if (row != null) {
          return row;
        } else if (taken == batch.size() && !readBatch()) {
          return null;
        }
        run.tick();
        int position = taken++;
        if (!filters) {
          matches = matchesOf.apply(position);
          unmatched = type == Type.LEFT ? batch.get(position) : null;
        } else if (run.scoped(() -> matchesOf.apply(position).skip()) == (type == Type.SEMI)) {
          return batch.get(position);
        }
      }
    }

    private boolean readBatch() {
      Step right = inputs.get(1);
      batch.clear();
      taken = 0;
      for (Row row; batch.size() < batchSize && (row = lefts.next()) != null; ) {
        batch.add(row);
      }
      if (batch.isEmpty()) {
        return false;
      } else if (right.readsInBatches()) {
        batchSize = Math.min(2 * batchSize, LARGEST_BATCH);
      }
      matchesOf = right.openEach(run, batch, filters ? 1 : expectedRows);
      return true;
    }
  }
}

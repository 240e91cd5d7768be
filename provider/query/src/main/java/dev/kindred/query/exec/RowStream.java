package dev.kindred.query.exec;

import dev.kindred.datastore.Entity;
import dev.kindred.query.tree.Row;
import dev.kindred.query.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that are read as they are asked for. Closing the run's view releases what it holds. */
interface RowStream {
  /** No rows. */
  RowStream EMPTY = () -> null;

  /** Returns the next row, or null from the end on. */
  @Nullable Row next();

  /** Passes over a row, if possible without reading its entity, and tells whether there was one. */
  default boolean skip() {
    return next() != null;
  }

  static RowStream of(List<? extends Row> rows) {
    Iterator<? extends Row> iterator = rows.iterator();
    return () -> iterator.hasNext() ? iterator.next() : null;
  }

  /** Returns an outer row with each of some entities, leaving out the nulls. */
  static RowStream of(Row outer, Variable variable, List<? extends @Nullable Entity> entities) {
    Iterator<? extends @Nullable Entity> iterator = entities.iterator();
    return () -> {
      while (iterator.hasNext()) {
        Entity entity = iterator.next();
        if (entity != null) {
          return outer.with(variable, entity);
        }
      }
      return null;
    };
  }

  /** Returns the rows of several streams in turn. All open now, so they see the same writes. */
  static RowStream concat(List<Supplier<RowStream>> parts) {
    if (parts.size() == 1) {
      return parts.get(0).get();
    }
    List<Supplier<RowStream>> opened = new ArrayList<>(parts.size());
    for (Supplier<RowStream> part : parts) {
      RowStream rows = part.get();
      opened.add(() -> rows);
    }
    return inTurn(opened);
  }

  /** Returns the rows of several streams in turn, opening each when it is reached. */
  static RowStream inTurn(List<Supplier<RowStream>> parts) {
    Iterator<Supplier<RowStream>> remaining = parts.iterator();
    return new RowStream() {
      private RowStream current = EMPTY;

      @Override
      public @Nullable Row next() {
        Row row;
        while ((row = current.next()) == null && remaining.hasNext()) {
          current = remaining.next().get();
        }
        return row;
      }
    };
  }

  /**
   * Returns a stream that reads all remaining rows before it gives one, so the caller can write.
   */
  default RowStream readAhead(MemoryBudget.Share memory) {
    RowStream source = this;
    Deque<Row> ahead = new ArrayDeque<>();
    return new RowStream() {
      @Override
      public @Nullable Row next() {
        for (Row row = source.next(); row != null; row = source.next()) {
          memory.add(MemoryBudget.sizeOf(row));
          ahead.add(row);
        }
        return ahead.poll();
      }

      @Override
      public boolean skip() {
        return ahead.poll() != null || source.skip();
      }
    }.thenRelease(memory);
  }

  /** Returns a stream that frees some memory at its end. */
  default RowStream thenRelease(MemoryBudget.Share memory) {
    RowStream source = this;
    return new RowStream() {
      @Override
      public @Nullable Row next() {
        Row row = source.next();
        return goesOn(row != null) ? row : null;
      }

      @Override
      public boolean skip() {
        return goesOn(source.skip());
      }

      private boolean goesOn(boolean found) {
        if (!found) {
          memory.release();
        }
        return found;
      }
    };
  }

  default List<Row> toList() {
    List<Row> rows = new ArrayList<>();
    for (Row row = next(); row != null; row = next()) {
      rows.add(row);
    }
    return rows;
  }

  default RowStream filter(Predicate<Row> keep) {
    return () -> {
      Row row;
      do {
        row = next();
      } while (row != null && !keep.test(row));
      return row;
    };
  }
}

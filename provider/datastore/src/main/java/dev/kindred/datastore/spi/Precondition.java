package dev.kindred.datastore.spi;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.store.Scan;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something beyond the mutated keys that must hold at the moment of a commit. */
public sealed interface Precondition {
  /** Returns a key that breaks this condition in a state, or null if it holds. */
  @Nullable Key violationIn(Snapshot state);

  /** The entity exists, whatever its properties. */
  record Exists(Key key) implements Precondition {
    @Override
    public @Nullable Key violationIn(Snapshot state) {
      return state.get(key) == null ? key : null;
    }
  }

  /** A scan finds no key outside a set. */
  record NoneExcept(Scan scan, Set<Key> allowed) implements Precondition {
    @Override
    public @Nullable Key violationIn(Snapshot state) {
      try (RowSource rows = state.scan(scan.withKeysOnly())) {
        for (Row row = rows.next(); row != null; row = rows.next()) {
          if (!allowed.contains(row.key())) {
            return row.key();
          }
        }
        return null;
      }
    }
  }

  /**
   * A scan finds the entities that it finds in an earlier snapshot.
   *
   * @param through the position of the last row that matters, or null for all rows
   */
  record Unchanged(Snapshot since, Scan scan, byte @Nullable [] through) implements Precondition {
    @Override
    public @Nullable Key violationIn(Snapshot state) {
      if (state.sameStateAs(since)) {
        return null;
      }
      try (RowSource thenRows = since.scan(scan);
          RowSource nowRows = state.scan(scan)) {
        while (true) {
          Row then = next(thenRows);
          Row now = next(nowRows);
          if (then == null) {
            return now == null ? null : now.key();
          } else if (now == null || !Objects.equals(entity(then, since), entity(now, state))) {
            return now != null && Bytes.compare(now.position(), then.position(), scan.reverse()) < 0
                ? now.key()
                : then.key();
          }
        }
      }
    }

    private @Nullable Row next(RowSource rows) {
      Row row = rows.next();
      return row == null
              || through != null && Bytes.compare(row.position(), through, scan.reverse()) > 0
          ? null
          : row;
    }

    private static @Nullable Entity entity(Row row, Snapshot state) {
      return row.entity() == null ? state.get(row.key()) : row.entity();
    }
  }
}

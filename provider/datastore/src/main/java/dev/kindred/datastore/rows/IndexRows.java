package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Derives an entity's index rows. A row is the ancestor's path if the index has one, the column
 * values, the entity's path, an end mark and one byte of flags.
 */
public final class IndexRows {
  /** The most combinations of values that two or more lists may give one entity in one index. */
  public static final int MAX_COMBINATIONS = 20_000;

  /** The most that one entity's rows in one index may spend on repeating values. */
  private static final long MAX_REPEATED_BYTES = 64L << 20;

  /** The length of the end mark and the flags. */
  static final int TRAILER = 2;

  /** Flag: some column comes from a list. */
  static final int MULTI_VALUED = 1;

  /** Flag: some value cannot be read back from the row. */
  static final int LOSSY = 2;

  /** Flag: the first column is a Double, not a Long. The next bits are for the next columns. */
  static final int FIRST_IS_DOUBLE = 4;

  private static final int COLUMNS_WITH_FLAGS = 6;

  private IndexRows() {}

  /** Returns the row that stands for a key in key order, after a prefix. */
  public static byte[] of(byte[] prefix, Key key) {
    return finish(new OrderedWriter().put(prefix), key, 0);
  }

  /** Returns the entity's rows in an index, each after a prefix. */
  public static List<byte[]> of(byte[] prefix, Index index, Entity entity) {
    List<byte[]> rows = new ArrayList<>(1);
    int listFlag = hasList(index, entity) ? MULTI_VALUED : 0;
    forEachTuple(
        index,
        entity,
        tuple -> {
          int flags = listFlag | flags(tuple);
          Key ancestor = index.ancestor() ? entity.key() : null;
          do {
            OrderedWriter row = new OrderedWriter().put(prefix);
            if (ancestor != null) {
              row.path(ancestor).put(OrderedWriter.END);
              ancestor = ancestor.parent();
            }
            rows.add(finish(columns(index, tuple, row), entity.key(), flags));
          } while (ancestor != null);
        });
    return rows;
  }

  /** Returns the key in a row of an index, given a reader that is at the row's start. */
  public static Key keyIn(String namespace, Index index, OrderedReader row) {
    if (index.ancestor()) {
      row.endedPath(namespace);
    }
    index.columns().forEach(column -> row.skipValue(column.descending()));
    return row.path(namespace);
  }

  /** Appends the values of the first columns of an index. */
  public static OrderedWriter columns(Index index, @Nullable Object[] tuple, OrderedWriter out) {
    for (int i = 0; i < tuple.length; i++) {
      out.value(tuple[i], index.columns().get(i).descending());
    }
    return out;
  }

  /** Passes each distinct combination of the entity's column values, in an array that is reused. */
  public static void forEachTuple(Index index, Entity entity, Consumer<@Nullable Object[]> action) {
    fill(index, entity, new Object[index.columns().size()], 0, action);
  }

  private static void fill(
      Index index,
      Entity entity,
      @Nullable Object[] tuple,
      int column,
      Consumer<@Nullable Object[]> action) {
    if (column == tuple.length) {
      action.accept(tuple);
      return;
    }
    Object value = entity.get(index.columns().get(column).property());
    if (!(value instanceof List<?> list) || list.isEmpty()) {
      tuple[column] = value instanceof List ? null : value;
      fill(index, entity, tuple, column + 1, action);
      return;
    }
    Set<@Nullable Object> distinct = new TreeSet<>(Values::compare);
    distinct.addAll(list);
    for (Object element : distinct) {
      tuple[column] = element;
      fill(index, entity, tuple, column + 1, action);
    }
  }

  /** Tells whether lists would multiply to too many rows, or repeat large values too often. */
  public static boolean explodes(Index index, Entity entity) {
    if (index.columns().size() < 2) {
      return false;
    }
    double combinations = 1;
    int longest = 1;
    for (Index.Column column : index.columns()) {
      if (entity.get(column.property()) instanceof List<?> list && !list.isEmpty()) {
        combinations *= list.size();
        longest = Math.max(longest, list.size());
      }
    }
    return combinations > Math.max(longest, MAX_COMBINATIONS)
        || combinations > 1 && repeatedBytes(index, entity, combinations) > MAX_REPEATED_BYTES;
  }

  private static double repeatedBytes(Index index, Entity entity, double combinations) {
    double bytes = 0;
    for (Index.Column column : index.columns()) {
      Object value = entity.get(column.property());
      int count = value instanceof List<?> list ? Math.max(1, list.size()) : 1;
      bytes += Sizes.ofValue(value) * (combinations / count - 1);
    }
    return bytes;
  }

  /** Returns the error for an entity that {@link #explodes} a declared index. */
  public static ConstraintViolationException explosion(Index index, Key key) {
    return new ConstraintViolationException(
        "The lists of "
            + key
            + " would give it more than "
            + MAX_COMBINATIONS
            + " rows, or "
            + (MAX_REPEATED_BYTES >> 20)
            + " MB of repeated values, in the index "
            + index
            + "; shorten them, or index each list on its own",
        key);
  }

  private static boolean hasList(Index index, Entity entity) {
    for (Index.Column column : index.columns()) {
      if (entity.get(column.property()) instanceof List) {
        return true;
      }
    }
    return false;
  }

  private static int flags(@Nullable Object[] tuple) {
    int flags = 0;
    for (int i = 0; i < tuple.length; i++) {
      if (!OrderedReader.isRecoverable(tuple[i])) {
        flags |= LOSSY;
      } else if (tuple[i] instanceof Double) {
        flags |= i < COLUMNS_WITH_FLAGS ? FIRST_IS_DOUBLE << i : LOSSY;
      }
    }
    return flags;
  }

  private static byte[] finish(OrderedWriter row, Key key, int flags) {
    return row.path(key).put(OrderedWriter.END).put(flags).toBytes();
  }
}

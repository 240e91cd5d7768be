package dev.kindred.datastore.rows;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.Scan;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Recovers the column values that an index row stands for. */
public final class RowValues {
  private RowValues() {}

  /** Tells whether a column of the row comes from a list. */
  public static boolean isMultiValued(Row row) {
    return (row.flags() & IndexRows.MULTI_VALUED) != 0;
  }

  /** Returns a column's exact value, asking for the entity only if the row does not keep it. */
  public static @Nullable Object get(
      Scan.OfIndex source, Row row, int column, Supplier<Entity> entity) {
    List<Index.Column> columns = source.index().columns();
    boolean descending = columns.get(column).descending();
    int equalities = source.equal().size();
    byte[] bytes =
        column < equalities ? encode(source.equal().get(column), descending) : row.position();
    OrderedReader reader = new OrderedReader(bytes, 0);
    for (int i = equalities; i < column; i++) {
      reader.skipValue(columns.get(i).descending());
    }
    if ((row.flags() & IndexRows.LOSSY) == 0) {
      return reader.value(
          descending,
          column < Byte.SIZE && (row.flags() & IndexRows.FIRST_IS_DOUBLE << column) != 0);
    }
    Object value = entity.get().get(columns.get(column).property());
    if (!(value instanceof List<?> list)) {
      return value;
    }
    int start = reader.offset();
    reader.skipValue(descending);
    byte[] wanted = Arrays.copyOfRange(bytes, start, reader.offset());
    for (Object element : list) {
      if (Arrays.equals(encode(element, descending), wanted)) {
        return element;
      }
    }
    return null;
  }

  private static byte[] encode(@Nullable Object value, boolean descending) {
    return new OrderedWriter().value(value, descending).toBytes();
  }
}

package dev.kindred.datastore.rows;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Rows that are already in memory. */
final class ListedRows implements RowSource.Seekable {
  private final Iterator<Row> rows;
  private final boolean reverse;
  private long read;

  ListedRows(Iterator<Row> rows, boolean reverse) {
    this.rows = rows;
    this.reverse = reverse;
  }

  @Override
  public @Nullable Row next() {
    if (!rows.hasNext()) {
      return null;
    }
    read++;
    return rows.next();
  }

  @Override
  public @Nullable Row seek(byte[] position) {
    Row row = next();
    while (row != null && Bytes.compare(row.position(), position, reverse) < 0) {
      row = next();
    }
    return row;
  }

  @Override
  public long rowsRead() {
    return read;
  }

  @Override
  public void close() {}
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import org.jspecify.annotations.Nullable;

/** Committed rows, without those of the keys that the session had written when the scan opened. */
final class UnwrittenRows implements RowSource {
  private final RowSource committed;
  private final WriteBuffer buffer;
  private final int writtenBefore;
  private final ReadSet.@Nullable Extent extent;

  UnwrittenRows(RowSource committed, WriteBuffer buffer, ReadSet.@Nullable Extent extent) {
    this.committed = committed;
    this.buffer = buffer;
    this.writtenBefore = buffer.size();
    this.extent = extent;
  }

  @Override
  public @Nullable Row next() {
    Row row;
    do {
      row = committed.next();
    } while (row != null && isReplaced(row.key()));
    if (extent != null) {
      extent.reach(row);
    }
    return row;
  }

  private boolean isReplaced(Key key) {
    Write write = buffer.get(key);
    return write != null && write.ordinal < writtenBefore;
  }

  @Override
  public long rowsRead() {
    return committed.rowsRead();
  }

  @Override
  public void close() {
    committed.close();
  }
}

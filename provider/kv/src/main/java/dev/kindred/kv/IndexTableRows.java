package dev.kindred.kv;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowRange;
import dev.kindred.datastore.rows.RowSource;
import org.jspecify.annotations.Nullable;

/** A range of the stored rows of an index, or of a kind's entities that have a parent. */
final class IndexTableRows implements RowSource.Seekable {
  private final byte[] prefix;
  private final RowRange range;
  private final TableCursor cursor;
  private long read;

  IndexTableRows(KvSnapshot snapshot, byte[] prefix, RowRange range, boolean reverse) {
    this.prefix = prefix;
    this.range = range;
    this.cursor = snapshot.cursor(prefix, range.from(), range.to(), reverse);
  }

  @Override
  public @Nullable Row next() {
    return cursor.next() ? row() : null;
  }

  @Override
  public @Nullable Row seek(byte[] position) {
    return cursor.seek(Bytes.concat(prefix, range.seekBound(position))) ? row() : null;
  }

  private Row row() {
    read++;
    return new StoredRow(range, cursor, prefix.length);
  }

  @Override
  public long rowsRead() {
    return read;
  }

  @Override
  public void close() {
    cursor.close();
  }
}

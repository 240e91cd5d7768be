package dev.kindred.kv;

import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowRange;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.kv.spi.ByteCursor;
import org.jspecify.annotations.Nullable;

/** A range of the stored rows of an index, or of a kind's entities that have a parent. */
final class IndexTableRows implements RowSource.Seekable {
  private final byte[] prefix;
  private final RowRange range;

  private final ByteCursor cursor;
  private long read;

  IndexTableRows(KvSnapshot snapshot, byte[] prefix, RowRange range, boolean reverse) {
    this.prefix = prefix;
    this.range = range;

    this.cursor = snapshot.cursor(prefix, range.from(), range.to(), reverse);
  }

  @Override
  public @Nullable Row next() {
    return parse(cursor.next());
  }

  @Override
  public @Nullable Row seek(byte[] position) {
    return parse(cursor.seek(Bytes.concat(prefix, range.seekBound(position))));
  }

  private @Nullable Row parse(byte @Nullable [] row) {
    if (row == null) {
      return null;
    }
    read++;
    return range.parse(row, prefix.length);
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

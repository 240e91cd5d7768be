package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowRange;
import org.jspecify.annotations.Nullable;

/** A row of an index as it lies among its bytes. Most are passed over or found by their link. */
final class StoredRow implements Row {
  final @Nullable Page page;
  final int index;
  final TableCursor cursor;

  private final RowRange range;
  private final byte[] bytes;
  private final int start;
  private final int end;
  private byte @Nullable [] position;
  private @Nullable Key key;

  StoredRow(RowRange range, TableCursor cursor, int prefixLength) {
    this.page = cursor.page();
    this.index = cursor.index;
    this.cursor = cursor;
    this.range = range;
    this.bytes = cursor.bytes;
    this.start = cursor.start + prefixLength;
    this.end = cursor.end;
  }

  @Override
  public byte[] position() {
    if (position == null) {
      position = range.positionIn(bytes, start, end);
    }
    return position;
  }

  @Override
  public Key key() {
    if (key == null) {
      key = range.keyAt(position());
    }
    return key;
  }

  @Override
  public int flags() {
    return bytes[end - 1] & 0xFF;
  }

  @Override
  public @Nullable Entity entity() {
    return null;
  }
}

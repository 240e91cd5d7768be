package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowRange;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.store.Scan;
import dev.kindred.kv.spi.ByteCursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A range of the entities table: all of it, or only the siblings of one kind. */
final class EntityTableRows implements RowSource {
  /** Stepping over a few descendants is cheaper than a seek. */
  private static final int STEPS_BEFORE_SEEK = 2;

  private final KvSnapshot snapshot;
  private final Scan scan;
  private final @Nullable Key parent;
  private final @Nullable String kind;
  private final ByteCursor cursor;
  private final int pathOffset;
  private final int idOffset;
  private long read;

  /**
   * Gives every entity if the kind is null; else those of the kind under the parent, or its roots.
   */
  EntityTableRows(
      KvSnapshot snapshot, Scan scan, RowRange range, @Nullable Key parent, @Nullable String kind) {
    this.snapshot = snapshot;
    this.scan = scan;
    this.parent = parent;
    this.kind = kind;
    byte[] table = Tables.entities(scan.namespace());
    OrderedWriter path = parent == null ? new OrderedWriter() : new OrderedWriter().path(parent);
    byte[] siblings = kind == null ? Bytes.EMPTY : path.string(kind).toBytes();
    this.pathOffset = table.length;
    this.idOffset = table.length + siblings.length;
    this.cursor =
        snapshot.cursor(
            table,
            Bytes.max(range.from(), siblings),
            Bytes.min(range.to(), Bytes.afterAll(siblings)),
            scan.reverse());
  }

  @Override
  public @Nullable Row next() {
    byte[] stored = cursor.next();
    for (int steps = 0; stored != null; steps++) {
      read++;
      OrderedReader reader = new OrderedReader(stored, idOffset);
      Key key =
          kind == null
              ? reader.path(scan.namespace())
              : reader.element(scan.namespace(), parent, kind);
      if (reader.offset() == stored.length) {
        byte[] position = Arrays.copyOfRange(stored, pathOffset, stored.length);
        return new Row(position, key, 0, scan.keysOnly() ? null : snapshot.entityAt(key, cursor));
      }
      stored =
          steps < STEPS_BEFORE_SEEK
              ? cursor.next()
              : skipDescendants(Arrays.copyOf(stored, reader.offset()));
    }
    return null;
  }

  private byte @Nullable [] skipDescendants(byte[] sibling) {
    return cursor.seek(scan.reverse() ? Bytes.justAfter(sibling) : Bytes.afterAll(sibling));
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

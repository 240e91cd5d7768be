package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowRange;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.store.Scan;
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
  private final TableCursor cursor;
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
    this.idOffset = siblings.length;
    this.cursor =
        snapshot.cursor(
            table,
            Bytes.max(range.from(), siblings),
            Bytes.min(range.to(), Bytes.afterAll(siblings)),
            scan.reverse());
  }

  @Override
  public @Nullable Row next() {
    boolean more = cursor.next();
    for (int steps = 0; more; steps++) {
      read++;
      int end = kind == null ? cursor.end : endOfSibling();
      if (end == cursor.end) {
        return row();
      }
      more =
          steps < STEPS_BEFORE_SEEK
              ? cursor.next()
              : skipDescendants(Arrays.copyOfRange(cursor.bytes, cursor.start, end));
    }
    return null;
  }

  /** Returns where the present key stops being that of a sibling, and goes on to a descendant. */
  private int endOfSibling() {
    OrderedReader reader = new OrderedReader(cursor.bytes, cursor.start + pathOffset + idOffset);
    reader.skipElement();
    return reader.offset();
  }

  private Row row() {
    Entity linked = scan.keysOnly() ? null : snapshot.linkedAt(cursor, read);
    if (linked != null) {
      return new Linked(cursor.bytes, cursor.start + pathOffset, cursor.end, linked);
    }
    byte[] position = Arrays.copyOfRange(cursor.bytes, cursor.start + pathOffset, cursor.end);
    OrderedReader reader = new OrderedReader(position, idOffset);
    Key key =
        kind == null
            ? reader.path(scan.namespace())
            : reader.element(scan.namespace(), parent, kind);
    return new Row.Of(position, key, 0, scan.keysOnly() ? null : snapshot.entityAt(key, cursor));
  }

  /** A row whose entity was at hand, so that its bytes may never have to be read. */
  private record Linked(byte[] bytes, int start, int end, Entity entity) implements Row {
    @Override
    public byte[] position() {
      return Arrays.copyOfRange(bytes, start, end);
    }

    @Override
    public Key key() {
      return entity.key();
    }

    @Override
    public int flags() {
      return 0;
    }
  }

  private boolean skipDescendants(byte[] sibling) {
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

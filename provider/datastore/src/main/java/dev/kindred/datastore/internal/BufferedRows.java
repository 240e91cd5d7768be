package dev.kindred.datastore.internal;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.MemoryRows;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.rows.ZigzagRows;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * Sorted rows for a session's buffered entities. A table is built when first scanned and kept up
 * from then on, so many scans of a large buffer cost what they return.
 */
final class BufferedRows {
  private final WriteBuffer buffer;
  private final Map<Table, NavigableMap<byte[], Entity>> tables = new HashMap<>();

  /** The scans opened since the last write, which must not see the next. */
  private final Deque<MemoryRows> reading = new ArrayDeque<>();

  /** An index, or the key order of one kind or of all kinds. */
  private record Table(String namespace, @Nullable String kind, @Nullable Index index) {
    List<byte[]> rowsOf(@Nullable Entity entity) {
      if (entity == null
          || kind != null && !kind.equals(entity.key().kind())
          || !namespace.equals(entity.key().namespace())) {
        return List.of();
      }
      return index == null
          ? List.of(IndexRows.of(Bytes.EMPTY, entity.key()))
          : IndexRows.of(Bytes.EMPTY, index, entity);
    }
  }

  BufferedRows(WriteBuffer buffer) {
    this.buffer = buffer;
  }

  void replace(@Nullable Entity before, @Nullable Entity after) {
    while (!reading.isEmpty()) {
      MemoryRows rows = reading.pop();
      if (!rows.isClosed()) {
        rows.detach();
      }
    }
    tables.forEach(
        (table, rows) -> {
          table.rowsOf(before).forEach(rows::remove);
          add(table, after, rows);
        });
  }

  RowSource scan(Scan scan) {
    return scan.source() instanceof Scan.OfMerge merge
        ? new ZigzagRows(scan, merge, this::select)
        : select(scan);
  }

  private RowSource.Seekable select(Scan scan) {
    MemoryRows rows = new MemoryRows(scan, tables.computeIfAbsent(tableOf(scan), this::build));
    while (!reading.isEmpty() && reading.peek().isClosed()) {
      reading.pop();
    }
    reading.push(rows);
    return rows;
  }

  private static Table tableOf(Scan scan) {
    if (scan.source() instanceof Scan.OfIndex source) {
      return new Table(scan.namespace(), source.index().kind(), source.index());
    } else if (scan.source() instanceof Scan.OfKind source) {
      return new Table(scan.namespace(), source.kind(), null);
    }
    return new Table(
        scan.namespace(),
        scan.source() instanceof Scan.OfChildren source ? source.kind() : null,
        null);
  }

  private NavigableMap<byte[], Entity> build(Table table) {
    NavigableMap<byte[], Entity> rows = MemoryRows.newTable();
    buffer.all().forEach(write -> add(table, write.after, rows));
    return rows;
  }

  private static void add(Table table, @Nullable Entity entity, Map<byte[], Entity> rows) {
    if (entity != null) {
      table.rowsOf(entity).forEach(row -> rows.put(row, entity));
    }
  }
}

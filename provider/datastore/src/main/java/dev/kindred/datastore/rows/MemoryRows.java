package dev.kindred.datastore.rows;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Scan;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A range of rows that are held in memory with their entities. */
public final class MemoryRows implements RowSource.Seekable {
  private final Scan scan;
  private final RowRange range;

  /** The rows not yet passed, in the order of the scan. */
  private NavigableMap<byte[], Entity> remaining;

  private @Nullable Iterator<Map.Entry<byte[], Entity>> entries;
  private byte @Nullable [] last;
  private long read;
  private boolean closed;

  /**
   * Reads from a table, which must not change until {@link #detach} or {@link #close} is called.
   */
  public MemoryRows(Scan scan, NavigableMap<byte[], Entity> table) {
    this.scan = scan;
    this.range = new RowRange(scan);
    NavigableMap<byte[], Entity> inRange = table.subMap(range.from(), true, range.to(), false);
    this.remaining = scan.reverse() ? inRange.descendingMap() : inRange;
  }

  /** Returns an empty table. */
  public static NavigableMap<byte[], Entity> newTable() {
    return new TreeMap<>(Arrays::compareUnsigned);
  }

  /** Copies the rows that are left, so that the table may change. */
  public void detach() {
    remaining = new TreeMap<>(last == null ? remaining : remaining.tailMap(last, false));
    entries = null;
  }

  @Override
  public @Nullable Row next() {
    if (entries == null) {
      entries = remaining.entrySet().iterator();
    }
    while (!closed && entries.hasNext()) {
      Map.Entry<byte[], Entity> entry = entries.next();
      last = entry.getKey();
      read++;
      if (!(scan.source() instanceof Scan.OfChildren children)
          || children.parent().equals(entry.getValue().key().parent())) {
        Entity entity = entry.getValue();
        return new Row.Of(
            range.positionIn(last, 0, last.length),
            entity.key(),
            last[last.length - 1] & 0xFF,
            entity);
      }
    }
    return null;
  }

  @Override
  public @Nullable Row seek(byte[] position) {
    byte[] first = closed ? null : remaining.ceilingKey(range.seekBound(position));
    if (first == null) {
      close();
      return null;
    }
    entries = remaining.tailMap(first, true).entrySet().iterator();
    return next();
  }

  @Override
  public long rowsRead() {
    return read;
  }

  /** Tells whether this has let go of its table. */
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
  }
}

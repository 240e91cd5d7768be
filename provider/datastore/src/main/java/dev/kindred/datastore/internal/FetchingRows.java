package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.rows.RowValues;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a source's rows their entities on demand, reading ahead only when one is not cached. */
final class FetchingRows implements Rows {
  private static final int FIRST_BATCH = 8;
  private static final int LARGEST_BATCH = 256;

  private final Scan scan;
  private final RowSource source;

  /** Also keeps the snapshot from being released as unreachable. */
  private final SessionView view;

  private Iterator<Row> ahead = Collections.emptyIterator();
  private @Nullable Row current;
  private int batch = FIRST_BATCH;
  private long taken;
  private long entitiesRead;
  private boolean closed;

  FetchingRows(Scan scan, RowSource source, SessionView view) {
    this.scan = scan;
    this.source = source;
    this.view = view;
  }

  @Override
  public boolean next() {
    if (closed) {
      throw new IllegalStateException("The scan is closed");
    }
    current = ahead.hasNext() ? ahead.next() : pull();
    taken++;
    Reference.reachabilityFence(this);
    return current != null;
  }

  private @Nullable Row pull() {
    Row row = source.next();
    if (row != null && row.entity() != null && !scan.keysOnly()) {
      entitiesRead++;
    }
    return row;
  }

  @Override
  public Key key() {
    return row().key();
  }

  @Override
  public Entity entity() {
    Row row = row();
    Entity entity = row.entity();
    if (entity == null) {
      entity = view.snapshot().cached(row.key());
      if (entity == null) {
        entity = fetchBatch(row);
      } else {
        entitiesRead++;
      }
      current = row.with(entity);
    }
    view.handedOut(entity);
    return entity;
  }

  /** Rows read ahead all get their entities, so none is left when the next batch is needed. */
  private Entity fetchBatch(Row first) {
    long expected = scan.expectedRows() - taken + 1;
    long size = expected > 0 ? Math.min(expected, LARGEST_BATCH) : batch;
    batch = Math.min(2 * batch, LARGEST_BATCH);
    List<Row> rows = new ArrayList<>();
    List<Key> keys = new ArrayList<>(List.of(first.key()));
    Row row;
    while (rows.size() + 1 < size && (row = pull()) != null) {
      rows.add(row);
      if (row.entity() == null) {
        keys.add(row.key());
      }
    }
    Iterator<Entity> fetched = view.snapshot().require(keys).iterator();
    entitiesRead += keys.size();
    Entity entity = fetched.next();
    rows.replaceAll(next -> next.entity() == null ? next.with(fetched.next()) : next);
    ahead = rows.iterator();
    return entity;
  }

  @Override
  public @Nullable Object value(int column) {
    if (!(scan.source() instanceof Scan.OfIndex index)) {
      throw new IllegalStateException("Only the rows of an index scan have values");
    }
    return RowValues.get(index, row(), column, this::entity);
  }

  @Override
  public boolean multiValued() {
    return RowValues.isMultiValued(row());
  }

  @Override
  public byte[] position() {
    return row().position();
  }

  private Row row() {
    if (current == null) {
      throw new IllegalStateException("The scan is not on a row");
    }
    return current;
  }

  @Override
  public long indexRowsRead() {
    return source.rowsRead();
  }

  @Override
  public long entitiesRead() {
    return entitiesRead;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      source.close();
      view.forget(this);
    }
  }
}

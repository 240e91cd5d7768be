package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.rows.RowValues;
import dev.kindred.datastore.spi.RowBatch;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import java.lang.ref.Reference;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a source's rows their entities on demand, reading ahead only when one is not cached. */
final class FetchingRows implements Rows {
  private static final int FIRST_BATCH = 16;
  private static final int LARGEST_BATCH = 256;

  private final Scan scan;
  private final RowSource source;

  /** Also keeps the snapshot from being released as unreachable. */
  private final SessionView view;

  private Iterator<Row> ahead = Collections.emptyIterator();
  private @Nullable Row current;
  private @Nullable Entity entity;
  private int batchSize = FIRST_BATCH;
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
    entity = current == null ? null : current.entity();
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
    if (entity == null) {
      entity = view.snapshot().cached(row);
      if (entity == null) {
        entity = Objects.requireNonNull(fetchBatch(row).entity());
      } else {
        entitiesRead++;
      }
    }
    view.handedOut(entity);
    return entity;
  }

  /** Returns a row with its entity. Rows that were read ahead may be left without theirs. */
  private Row fetchBatch(Row first) {
    long expected = scan.expectedRows() - taken + 1;
    long size = expected > 0 ? Math.min(expected, LARGEST_BATCH) : batchSize;
    batchSize = Math.min(2 * batchSize, LARGEST_BATCH);
    RowBatch batch = new RowBatch();
    batch.add(first);
    ahead.forEachRemaining(batch::add);
    Row row;
    while (batch.hasRoom(size) && (row = pull()) != null) {
      batch.add(row);
    }
    entitiesRead += batch.fetch(view.snapshot());
    ahead = batch.rows().iterator();
    return ahead.next();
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

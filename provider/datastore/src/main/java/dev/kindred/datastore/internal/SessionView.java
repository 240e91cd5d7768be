package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.rows.UnionRows;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A snapshot with a session's buffer laid over it. */
final class SessionView implements ReadView {
  private final PinnedSnapshot pinned;
  private final WriteBuffer buffer;
  private final @Nullable ReadSet reads;
  private final KeyReader reader;
  private final Supplier<CounterBuffer> counters;
  private final Set<Rows> open = new HashSet<>();
  private boolean closed;

  SessionView(
      PinnedSnapshot pinned,
      WriteBuffer buffer,
      Schemas schemas,
      @Nullable ReadSet reads,
      Supplier<CounterBuffer> counters) {
    this.counters = counters;
    this.pinned = pinned;
    this.buffer = buffer;
    this.reads = reads;
    this.reader = new KeyReader(pinned.snapshot, buffer, schemas, reads);
  }

  @Override
  public @Nullable Entity get(Key key) {
    return whileOpen(() -> reader.get(key));
  }

  @Override
  public List<@Nullable Entity> get(List<Key> keys) {
    return whileOpen(() -> reader.get(keys));
  }

  @Override
  public @Nullable Entity locate(Key reference) {
    return whileOpen(() -> reader.locate(reference));
  }

  @Override
  public List<@Nullable Entity> locate(List<Key> references) {
    return whileOpen(() -> reader.locate(references));
  }

  @Override
  public List<@Nullable Long> totals(List<CounterId> ids) {
    return whileOpen(() -> counters.get().totalsIn(pinned.snapshot, ids));
  }

  @Override
  public Rows scan(Scan scan) {
    RowSource source = snapshot().scan(scan);
    ReadSet.Extent extent = reads == null ? null : reads.open(scan);
    if (extent != null || !buffer.isEmpty()) {
      source = new UnwrittenRows(source, buffer, extent);
    }
    if (!buffer.isEmpty()) {
      source = new UnionRows(source, buffer.scan(scan), scan.reverse());
    }
    Rows rows = new FetchingRows(scan, source, this);
    open.add(rows);
    return rows;
  }

  Snapshot snapshot() {
    if (closed) {
      throw new IllegalStateException("The view is closed");
    }
    return pinned.snapshot;
  }

  /** Hears of each entity that a scan hands to the caller. */
  void handedOut(Entity entity) {
    if (reads != null && buffer.get(entity.key()) == null) {
      reads.scanned(entity);
    }
  }

  void forget(Rows rows) {
    open.remove(rows);
  }

  private <T extends @Nullable Object> T whileOpen(Supplier<T> read) {
    snapshot();
    T result = read.get();
    Reference.reachabilityFence(this);
    return result;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      if (!open.isEmpty()) {
        List.copyOf(open).forEach(Rows::close);
      }
      pinned.release();
    }
  }
}

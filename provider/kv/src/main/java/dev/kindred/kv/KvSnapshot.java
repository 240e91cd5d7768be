package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.rows.Bytes;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.MemoryRows;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowRange;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.rows.UnionRows;
import dev.kindred.datastore.rows.ZigzagRows;
import dev.kindred.datastore.spi.RowBatch;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.spi.Storage;
import dev.kindred.datastore.store.Scan;
import dev.kindred.kv.spi.ByteCursor;
import dev.kindred.kv.spi.ByteSnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** One state of the entities and indexes. */
final class KvSnapshot implements Snapshot {
  private final ByteSnapshot bytes;

  /** The state holds all commits up to this one, and perhaps later ones. */
  private final long version;

  private final IndexSet indexes;
  private final EntityLoader loader;
  private final PageCache pages;

  KvSnapshot(
      ByteSnapshot bytes, long version, IndexSet indexes, EntityLoader loader, PageCache pages) {
    this.pages = pages;
    this.bytes = bytes;
    this.version = version;
    this.indexes = indexes;
    this.loader = loader;
  }

  @Override
  public @Nullable Entity get(Key key) {
    return loader.get(key, bytes, version);
  }

  @Override
  public List<@Nullable Entity> get(List<Key> keys) {
    return getFirst(keys, Long.MAX_VALUE);
  }

  @Override
  public List<@Nullable Entity> getFirst(List<Key> keys, long enoughBytes) {
    return loader.getFirst(keys, enoughBytes, bytes, version);
  }

  @Override
  public @Nullable Entity cached(Row row) {
    if (!(row instanceof StoredRow stored)) {
      return loader.link(null, 0, row.key(), version);
    }
    stored.cursor.wantsEntity(stored.page, stored.index, false);
    Entity linked = loader.linked(stored.page, stored.index, version);
    return linked != null ? linked : loader.link(stored.page, stored.index, row.key(), version);
  }

  /** Returns the entity that a cursor over the entities is on, if that takes no lookup. */
  @Nullable Entity linkedAt(TableCursor cursor, long rowsRead) {
    cursor.wantsEntity(cursor.page(), cursor.index, rowsRead > Prefetch.ROWS);
    return loader.linked(cursor.page(), cursor.index, version);
  }

  /** Returns the entity that a cursor over the entities is on. */
  @Nullable Entity entityAt(Key key, TableCursor cursor) {
    if (cursor.isLong() && cursor.page() == null) {
      return loader.loadInPassing(key, cursor.value(), version);
    }
    Entity cached = loader.link(cursor.page(), cursor.index, key, version);
    if (cached != null) {
      return cached;
    }
    byte[] stored = cursor.value();
    return cursor.isLong()
        ? loader.loadInPassing(key, stored, version)
        : loader.load(key, stored, version);
  }

  /** Opens a cursor over a range of the rows that have a prefix. */
  TableCursor cursor(byte[] prefix, byte[] from, byte[] to, boolean reverse) {
    return new TableCursor(
        bytes, pages, version, Bytes.concat(prefix, from), Bytes.concat(prefix, to), reverse);
  }

  @Override
  public RowSource scan(Scan scan) {
    if (scan.source() instanceof Scan.OfIndex) {
      return scanIndex(scan);
    } else if (scan.source() instanceof Scan.OfMerge merge) {
      return new ZigzagRows(scan, merge, this::scanIndex);
    }
    RowRange range = new RowRange(scan);
    if (scan.source() instanceof Scan.OfKind source) {
      return new UnionRows(
          new EntityTableRows(this, scan, range, null, source.kind()),
          new IndexTableRows(
              this, Tables.kind(scan.namespace(), source.kind()), range, scan.reverse()),
          scan.reverse());
    } else if (scan.source() instanceof Scan.OfChildren source) {
      return new EntityTableRows(this, scan, range, source.parent(), source.kind());
    }
    return new EntityTableRows(this, scan, range, null, null);
  }

  private RowSource.Seekable scanIndex(Scan scan) {
    Index index = ((Scan.OfIndex) scan.source()).index();
    StoredIndex stored = indexes.find(index);
    RowRange range = new RowRange(scan);
    if (stored != null && stored.state() == StoredIndex.State.READY) {
      return new IndexTableRows(
          this, Tables.index(stored.id(), scan.namespace()), range, scan.reverse());
    }
    return new MemoryRows(scan, deriveRows(scan.namespace(), index, range));
  }

  /** Stands in for an index that this state lacks, keeping only the rows in range. */
  private NavigableMap<byte[], Entity> deriveRows(String namespace, Index index, RowRange range) {
    NavigableMap<byte[], Entity> derived = MemoryRows.newTable();
    byte[] from = range.from();
    byte[] to = range.to();
    try (RowSource rows = scan(Scan.kind(namespace, index.kind()))) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        Entity entity =
            row.entity() != null ? row.entity() : RowBatch.listed(row.key(), get(row.key()));
        for (byte[] indexRow : IndexRows.of(Bytes.EMPTY, index, entity)) {
          if (Arrays.compareUnsigned(indexRow, from) >= 0
              && Arrays.compareUnsigned(indexRow, to) < 0) {
            derived.put(indexRow, entity);
          }
        }
      }
    }
    return derived;
  }

  @Override
  public @Nullable String namespaceAfter(String namespace) {
    try (ByteCursor cursor =
        bytes.cursor(
            Bytes.afterAll(Tables.entities(namespace)), Bytes.afterAll(Tables.ENTITIES), false)) {
      byte[] key = cursor.next();
      return key == null ? null : new OrderedReader(key, Tables.ENTITIES.length).string();
    }
  }

  @Override
  public boolean sameStateAs(Snapshot other) {
    return other instanceof KvSnapshot that
        && version == that.version
        && loader.noCommitSince(version);
  }

  @Override
  public Storage storage() {
    return new KvStorage(bytes, loader.codec());
  }

  @Override
  public void close() {
    bytes.close();
  }
}

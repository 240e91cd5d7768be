package dev.kindred.datastore.spi;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One committed state, for one thread at a time. Any thread may close it. */
public interface Snapshot extends EntityReader, AutoCloseable {
  /** The most entities in a {@link #page}. */
  int PAGE_ROWS = 256;

  /** Opens a scan, which may name an index that is not ready. */
  RowSource scan(Scan scan);

  /** Returns the entity of a scan's row if that takes no read from storage, else null. */
  @Nullable Entity cached(Row row);

  /** Returns the least namespace with entities above the given one, or null. */
  @Nullable String namespaceAfter(String namespace);

  /** Tells whether nothing was committed between two snapshots. It may say false when unsure. */
  boolean sameStateAs(Snapshot other);

  /** Returns the next few entities of a kind in key order, across namespaces; none at the end. */
  default List<Entity> page(String kind, @Nullable Key after) {
    RowBatch batch = new RowBatch();
    String namespace = after == null ? "" : after.namespace();
    Range beyond = after == null ? Range.ALL : Range.ALL.from(after, false);
    while (namespace != null && batch.hasRoom(PAGE_ROWS)) {
      try (RowSource rows = scan(Scan.kind(namespace, kind).within(beyond))) {
        Row row;
        while (batch.hasRoom(PAGE_ROWS) && (row = rows.next()) != null) {
          batch.add(row);
        }
      }
      namespace = namespaceAfter(namespace);
    }
    batch.fetch(this);
    return batch.entities();
  }

  /**
   * Returns one entity or null for each of the first keys, and at least for one. It may stop once
   * it has read so many bytes.
   */
  List<@Nullable Entity> getFirst(List<Key> keys, long enoughBytes);

  /** Passes all the entities of a kind, a page at a time. */
  default void forEachPage(String kind, Consumer<List<Entity>> action) {
    List<Entity> page = page(kind, null);
    while (!page.isEmpty()) {
      action.accept(page);
      page = page(kind, page.get(page.size() - 1).key());
    }
  }

  /** Returns the stored form of this state. */
  Storage storage();

  /** Releases the state and closes its scans. Closing again does nothing. */
  @Override
  void close();
}

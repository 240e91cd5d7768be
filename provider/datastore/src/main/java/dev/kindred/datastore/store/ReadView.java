package dev.kindred.datastore.store;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One committed state with the session's buffered writes laid over it. A scan sees the writes made
 * before it was opened and none made later, so a caller may write while it iterates.
 */
public interface ReadView extends AutoCloseable {
  /** Returns the entity with exactly this key, or null. */
  @Nullable Entity get(Key key);

  /** Returns one entity or null per key. */
  List<@Nullable Entity> get(List<Key> keys);

  /** Like {@link Session#locate(Key)}. */
  @Nullable Entity locate(Key reference);

  /** Like {@link Session#locate(List)}. */
  List<@Nullable Entity> locate(List<Key> references);

  /** Returns the exact total of each counter in this state, or null for one that is not stored. */
  List<@Nullable Long> totals(List<CounterId> ids);

  /**
   * Opens a scan. An index that is not ready in this view's state still gives the right rows, by
   * reading the whole kind, so a plan never goes wrong through a change of the catalog.
   */
  Rows scan(Scan scan);

  /** Closes the view and any of its scans that are still open. */
  @Override
  void close();
}

package dev.kindred.datastore;

import dev.kindred.Key;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.query.QueryResults;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reads that a {@link Datastore} and a {@link Transaction} share. */
public interface DatastoreReader {
  /** Returns the namespace of queries, counters and new keys. */
  String namespace();

  /** Returns the entity with this key, or null. */
  @Nullable Entity get(Key key);

  /** Returns one entity or null per key, in order, all from one committed state. */
  List<@Nullable Entity> get(List<Key> keys);

  /** Starts a query. In a transaction it sees the writes made so far, and none made later. */
  QueryResults query(Query query);

  /** Returns how many results a query has. */
  long count(Query query);

  /** Plans a query without running it, and requests the indexes that it wants. */
  QueryPlan explain(Query query);
}

package dev.kindred.datastore;

import dev.kindred.Key;
import dev.kindred.datastore.query.Gql;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.datastore.query.QueryResults;
import java.util.List;
import java.util.Map;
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

  /**
   * Starts a query that is written in GQL.
   *
   * @throws IllegalArgumentException with the position, if it is wrong
   */
  QueryResults query(Gql gql);

  /**
   * Returns the results of a GQL aggregation by their aliases, which default to {@code property_1}
   * and so on.
   */
  Map<String, @Nullable Object> aggregate(Gql gql);

  /** Returns how many results a query has. */
  long count(Query query);

  /** Plans a query without running it, and requests the indexes that it wants. */
  QueryPlan explain(Query query);

  /** Like {@link #explain(Query)}, for the entities that a GQL statement reads. */
  QueryPlan explain(Gql gql);
}

package dev.kindred.datastore;

import dev.kindred.Counter;
import java.time.Duration;
import java.util.List;

/**
 * A counter of the native API, with access to its shards. One from a {@link Transaction} works in
 * that transaction. On one from a {@link Datastore}, each call is a commit of its own.
 */
public interface DatastoreCounter extends Counter {
  /** Returns the committed value of each shard. The list is empty if the counter is not stored. */
  List<Long> shardValues();

  /** Returns the committed number of shards, or 0 if the counter is not stored. */
  default int shardCount() {
    return shardValues().size();
  }

  /**
   * Raises the number of shards to at least this many, up to 1,024. It changes no shard, and
   * conflicts with no other change.
   */
  void growTo(int shards);

  /**
   * Returns this counter with a {@link #get} that may miss what other processes have changed within
   * some time. The changes of this process show at once.
   */
  DatastoreCounter cachedFor(Duration maxAge);
}

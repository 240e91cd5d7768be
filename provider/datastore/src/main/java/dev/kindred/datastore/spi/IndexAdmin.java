package dev.kindred.datastore.spi;

import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.Index;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The indexes of an engine. */
public interface IndexAdmin {
  /**
   * Starts to build an index unless it exists. A small kind's index is ready on return.
   *
   * @param declared whether a write that explodes the index fails, rather than ending the index
   * @return false if the index is not declared and has exploded before
   */
  boolean add(Index index, boolean declared);

  /** Returns the built indexes of a kind. */
  List<Index> ready(String kind);

  /** Removes a kind's indexes that were not declared and cover one of the properties. */
  void dropAutomatic(String kind, Set<String> properties);

  /** Waits until an index is built, and throws what stopped its build if anything did. */
  void await(Index index);

  /** Waits until no index is being built, or throws {@link DatastoreTimeoutException}. */
  void awaitAll(Duration timeout);

  /** Returns a number that grows whenever the set of ready indexes changes. */
  long epoch();
}

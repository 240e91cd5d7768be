package dev.kindred.datastore.spi;

import java.util.List;

/** A store of entities, safe for many threads. Its own reads see the latest committed state. */
public interface Engine extends EntityReader, AutoCloseable {
  /** Pins the latest committed state. */
  Snapshot snapshot();

  /**
   * Applies a batch with its index rows, atomically, if every precondition holds and every mutation
   * finds its {@code before}.
   *
   * @return false if it applied nothing because one of them did not
   */
  boolean commit(List<Precondition> preconditions, List<Mutation> mutations);

  /**
   * Waits until every commit so far would survive a power cut. Concurrent callers share the work.
   */
  void sync();

  /** Returns the indexes. */
  IndexAdmin indexes();

  /** Closes the engine and its snapshots. Later calls throw IllegalStateException. */
  @Override
  void close();
}

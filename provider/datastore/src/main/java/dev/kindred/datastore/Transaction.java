package dev.kindred.datastore;

/**
 * Reads and writes that commit together or not at all. Its reads see its own writes. A transaction
 * is for one thread at a time.
 */
public interface Transaction extends DatastoreReader, DatastoreWriter, AutoCloseable {
  /**
   * Applies the writes and ends the transaction, whether it succeeds or not.
   *
   * @throws ConflictException if a concurrent commit got in the way
   */
  void commit();

  /** Drops the writes and ends the transaction. Does nothing if it has ended. */
  void rollback();

  /** Rolls back, unless the transaction has ended. */
  @Override
  default void close() {
    rollback();
  }
}

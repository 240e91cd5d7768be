package dev.kindred.datastore;

import dev.kindred.Key;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.List;

/**
 * Reads and writes that commit together or not at all. Its reads see its own writes. A transaction
 * is for one thread at a time.
 */
public interface Transaction extends DatastoreReader, DatastoreWriter, AutoCloseable {
  /** Takes an exclusive lock, waiting 30 seconds at most. */
  default void lock(Key key) {
    lock(List.of(key), LockMode.EXCLUSIVE, Session.LOCK_TIMEOUT);
  }

  /**
   * Locks keys, with or without entities, until the transaction ends. Lock before you read: a
   * snapshot is taken at the first read or lock, and so has what the last holder wrote.
   *
   * @throws LockException if the wait runs out, or could never end
   * @throws ConflictException if an entity has changed since the transaction's snapshot
   */
  void lock(List<Key> keys, LockMode mode, Duration timeout);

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

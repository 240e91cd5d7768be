package dev.kindred.kv.spi;

/** A sorted map of byte strings, safe for many threads. Its own reads see the latest writes. */
public interface ByteStore extends ByteReader, AutoCloseable {
  /**
   * Pins a state that holds every batch written so far, and each later one wholly or not at all.
   */
  ByteSnapshot snapshot();

  /**
   * Applies a batch atomically. After a crash, the batches that survive are those up to some point.
   *
   * @return false if it applied nothing because a precondition did not hold
   */
  boolean write(Batch batch);

  /** Waits until every batch written so far would survive a power cut. */
  void sync();

  /**
   * Closes the store and its snapshots. Calls under way finish; later ones throw
   * IllegalStateException.
   */
  @Override
  void close();
}

package dev.kindred.kv.spi;

import org.jspecify.annotations.Nullable;

/**
 * Walks a range of keys in one direction. A remote store reads ahead, and seeks in what it has
 * read.
 */
public interface ByteCursor extends AutoCloseable {
  /** Returns the next key, or null at the end and ever after. */
  byte @Nullable [] next();

  /** Skips ahead to the first key at or above a bound, or in reverse to the last key below it. */
  byte @Nullable [] seek(byte[] bound);

  /** Returns the value of the key last returned. */
  byte[] value();

  @Override
  void close();
}

package dev.kindred.kv.spi;

import java.util.List;

/**
 * One state of a byte store, which two threads may read at once through different cursors. Any
 * thread may close it.
 */
public interface ByteSnapshot extends ByteReader, AutoCloseable {
  /** Opens a cursor over the keys from one key up to, but without, another. */
  ByteCursor cursor(byte[] from, byte[] to, boolean reverse);

  /**
   * The first keys of a range, in the direction of the read.
   *
   * @param whole whether the range has no others
   */
  record Glance(List<byte[]> keys, boolean whole) {}

  /**
   * Reads up to so many keys that may never be needed. It stops early, perhaps with none, rather
   * than pass large values or many deleted keys, or report an error.
   */
  Glance glance(byte[] from, byte[] to, boolean reverse, int most);

  /** Throws CorruptionException if a file fails its checksums, even where a cache would hide it. */
  void verifyFiles();

  /** Releases the state and closes its cursors. Closing again does nothing. */
  @Override
  void close();
}

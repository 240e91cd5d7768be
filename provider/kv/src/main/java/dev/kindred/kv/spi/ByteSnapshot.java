package dev.kindred.kv.spi;

/** One state of a byte store, for one thread at a time. Any thread may close it. */
public interface ByteSnapshot extends ByteReader, AutoCloseable {
  /** Opens a cursor over the keys from one key up to, but without, another. */
  ByteCursor cursor(byte[] from, byte[] to, boolean reverse);

  /** Throws CorruptionException if a file fails its checksums, even where a cache would hide it. */
  void verifyFiles();

  /** Releases the state and closes its cursors. Closing again does nothing. */
  @Override
  void close();
}

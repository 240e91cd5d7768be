package dev.kindred.kv.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values by key. */
public interface ByteReader {
  /** Returns the value, or null. */
  byte @Nullable [] get(byte[] key);

  /**
   * Returns one value or null for each of the first keys, and at least for one. It may stop once it
   * has read so many bytes.
   */
  List<byte @Nullable []> getFirst(List<byte[]> keys, long enoughBytes);
}

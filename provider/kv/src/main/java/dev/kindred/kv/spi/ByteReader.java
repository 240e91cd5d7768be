package dev.kindred.kv.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values by key. */
public interface ByteReader {
  /** Returns the value, or null. */
  byte @Nullable [] get(byte[] key);

  /** Returns one value or null per key. */
  List<byte @Nullable []> get(List<byte[]> keys);
}

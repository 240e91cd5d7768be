package dev.kindred.datastore.rows;

import java.util.Arrays;

/** Operations on byte strings in unsigned order. */
public final class Bytes {
  /** The least byte string. */
  public static final byte[] EMPTY = {};

  private Bytes() {}

  /** Returns one string followed by another. */
  public static byte[] concat(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  /** Returns the least string above the given one. */
  public static byte[] successor(byte[] bytes) {
    return append(bytes, 0);
  }

  /** Returns a bound above a row's position and its end mark, but below the next position. */
  public static byte[] justAfter(byte[] position) {
    return append(position, OrderedWriter.END + 1);
  }

  /** Returns a bound above all rows that start with a prefix; no value or path starts with 0xFF. */
  public static byte[] afterAll(byte[] prefix) {
    return append(prefix, 0xFF);
  }

  /** Returns the greater string. */
  public static byte[] max(byte[] a, byte[] b) {
    return Arrays.compareUnsigned(a, b) >= 0 ? a : b;
  }

  /** Returns the lesser string. */
  public static byte[] min(byte[] a, byte[] b) {
    return Arrays.compareUnsigned(a, b) <= 0 ? a : b;
  }

  /** Compares two positions in the order of a scan. */
  public static int compare(byte[] a, byte[] b, boolean reverse) {
    return reverse ? Arrays.compareUnsigned(b, a) : Arrays.compareUnsigned(a, b);
  }

  private static byte[] append(byte[] bytes, int last) {
    byte[] longer = Arrays.copyOf(bytes, bytes.length + 1);
    longer[bytes.length] = (byte) last;
    return longer;
  }
}

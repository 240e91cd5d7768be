package dev.kindred.kv;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few keys in order, each with a value. They lie side by side, since a search through separate
 * arrays would wait for memory at every step. A change of the keys makes a copy.
 */
class PackedKeys<V> {
  final byte[] bytes;

  /** Where each key starts in the bytes, and last their length. */
  final int[] starts;

  private final @Nullable Object[] values;

  /** Packs keys that ascend, with no values yet. */
  PackedKeys(List<byte[]> keys) {
    starts = new int[keys.size() + 1];
    for (int i = 0; i < keys.size(); i++) {
      starts[i + 1] = starts[i] + keys.get(i).length;
    }
    bytes = new byte[starts[keys.size()]];
    for (int i = 0; i < keys.size(); i++) {
      System.arraycopy(keys.get(i), 0, bytes, starts[i], keys.get(i).length);
    }
    values = new Object[keys.size()];
  }

  /** Shares the arrays of others. */
  PackedKeys(PackedKeys<V> keys) {
    bytes = keys.bytes;
    starts = keys.starts;
    values = keys.values;
  }

  private PackedKeys(int size, int length) {
    bytes = new byte[length];
    starts = new int[size + 1];
    values = new Object[size];
  }

  static <V> PackedKeys<V> none() {
    return new PackedKeys<>(0, 0);
  }

  static <V> PackedKeys<V> of(byte[] key, @Nullable V value) {
    PackedKeys<V> one = new PackedKeys<>(List.of(key));
    one.set(0, value);
    return one;
  }

  final int size() {
    return values.length;
  }

  final byte[] key(int index) {
    return Arrays.copyOfRange(bytes, starts[index], starts[index + 1]);
  }

  @SuppressWarnings("unchecked") // Only set() stores any.
  final @Nullable V get(int index) {
    return (V) values[index];
  }

  final void set(int index, @Nullable V value) {
    values[index] = value;
  }

  /** Returns how many of the keys are below a bound, or else at most that. */
  final int countUpTo(byte[] bound, boolean inclusive) {
    int least = 0;
    int most = size();
    while (least < most) {
      int middle = (least + most) >>> 1;
      if (compare(middle, bound) < (inclusive ? 1 : 0)) {
        least = middle + 1;
      } else {
        most = middle;
      }
    }
    return least;
  }

  private int compare(int index, byte[] key) {
    return Arrays.compareUnsigned(bytes, starts[index], starts[index + 1], key, 0, key.length);
  }

  /** Returns these with a key added or given another value. */
  final PackedKeys<V> with(byte[] key, @Nullable V value) {
    return replacing(key, of(key, value));
  }

  final PackedKeys<V> without(byte[] key) {
    return replacing(key, none());
  }

  private PackedKeys<V> replacing(byte[] key, PackedKeys<V> others) {
    int at = countUpTo(key, false);
    return spliced(at, at < size() && compare(at, key) == 0 ? at + 1 : at, others);
  }

  /** Returns these with others in place of those from one index up to another. */
  final PackedKeys<V> spliced(int from, int to, PackedKeys<V> others) {
    PackedKeys<V> all =
        new PackedKeys<>(
            size() - (to - from) + others.size(),
            bytes.length - (starts[to] - starts[from]) + others.bytes.length);
    all.copy(0, this, 0, from);
    all.copy(from, others, 0, others.size());
    all.copy(from + others.size(), this, to, size());
    return all;
  }

  private void copy(int index, PackedKeys<V> source, int from, int to) {
    int first = source.starts[from];
    int shift = starts[index] - first;
    System.arraycopy(source.bytes, first, bytes, starts[index], source.starts[to] - first);
    System.arraycopy(source.values, from, values, index, to - from);
    for (int i = 1; i <= to - from; i++) {
      starts[index + i] = source.starts[from + i] + shift;
    }
  }
}

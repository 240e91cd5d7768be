package dev.kindred.kv;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map in two levels of {@link PackedKeys}, for any number of readers and one writer at a
 * time. With thousands of entries, a skip list's scattered nodes took five times as long to search.
 */
final class PackedMap<V> {
  private static final int LARGEST_LEAF = 64;

  /** The leaves, of which none is empty, by their first keys. */
  private volatile PackedKeys<PackedKeys<V>> leaves = PackedKeys.none();

  boolean isEmpty() {
    return leaves.size() == 0;
  }

  /** Returns the value of the last key that is below a bound, or else at most that. */
  @Nullable V last(byte[] bound, boolean inclusive) {
    PackedKeys<PackedKeys<V>> all = leaves;
    int count = all.countUpTo(bound, inclusive);
    if (count == 0) {
      return null;
    }
    PackedKeys<V> leaf = requireNonNull(all.get(count - 1));
    return leaf.get(leaf.countUpTo(bound, inclusive) - 1);
  }

  /** Returns the first key above a bound, or null. */
  byte @Nullable [] keyAbove(byte[] bound) {
    PackedKeys<PackedKeys<V>> all = leaves;
    int count = all.countUpTo(bound, true);
    if (count > 0) {
      PackedKeys<V> leaf = requireNonNull(all.get(count - 1));
      int next = leaf.countUpTo(bound, true);
      if (next < leaf.size()) {
        return leaf.key(next);
      }
    }
    return count < all.size() ? all.key(count) : null;
  }

  void put(byte[] key, V value) {
    change(key, leaf -> leaf.with(key, value));
  }

  void remove(byte[] key) {
    change(key, leaf -> leaf.without(key));
  }

  private void change(byte[] key, UnaryOperator<PackedKeys<V>> change) {
    PackedKeys<PackedKeys<V>> all = leaves;
    int at = Math.max(0, all.countUpTo(key, true) - 1);
    PackedKeys<V> leaf =
        change.apply(all.size() == 0 ? PackedKeys.none() : requireNonNull(all.get(at)));
    PackedKeys<PackedKeys<V>> parts = PackedKeys.none();
    if (leaf.size() > LARGEST_LEAF) {
      PackedKeys<V> upper = leaf.spliced(0, LARGEST_LEAF / 2, PackedKeys.none());
      parts = parts.with(upper.key(0), upper);
      leaf = leaf.spliced(LARGEST_LEAF / 2, leaf.size(), PackedKeys.none());
    }
    leaves =
        all.spliced(
            at,
            Math.min(at + 1, all.size()),
            leaf.size() == 0 ? parts : parts.with(leaf.key(0), leaf));
  }
}

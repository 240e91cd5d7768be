package dev.kindred.kv;

import dev.kindred.kv.spi.Batch;
import java.util.Arrays;

/**
 * All the keys that a range holds. Each has as its value the entry where its entity was last found.
 * Only those links ever change, and a race for one only costs a lookup.
 */
final class Page extends PackedKeys<CachedEntity> {
  /** Stand for the objects around a page, and for a key's offset, link and retired entry. */
  private static final int PER_PAGE = 320;

  private static final int PER_KEY = 40;

  /** The range is from this key up to, but without, {@link #high}. */
  final byte[] low;

  final byte[] high;

  /** The page is right from this commit on. */
  final long version;

  Page(byte[] low, byte[] high, long version, PackedKeys<CachedEntity> keys) {
    super(keys);
    this.low = low;
    this.high = high;
    this.version = version;
  }

  long weight() {
    return PER_PAGE + 2L * low.length + high.length + bytes.length + (long) PER_KEY * size();
  }

  boolean covers(byte[] key) {
    return Arrays.compareUnsigned(key, low) >= 0 && Arrays.compareUnsigned(key, high) < 0;
  }

  /** Returns the page after a commit has added or removed a key in its range. */
  Page changed(Batch.Change change, long commit) {
    byte[] key = change.key();
    return new Page(
        low, high, commit, change.action() == Batch.Action.DELETE ? without(key) : with(key, null));
  }

  /** Returns this page and the one that starts where it ends, as one. */
  Page followedBy(Page other) {
    return new Page(
        low, other.high, Math.max(version, other.version), spliced(size(), size(), other));
  }
}

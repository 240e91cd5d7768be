package dev.kindred.kv;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/**
 * Has the processor fetch memory that a scan is about to read. Reached row by row, each object
 * keeps it waiting in turn; touched in tight loops, they arrive together. The results mean nothing,
 * but the caller must store them, or the compiler would drop the reads.
 */
final class Prefetch {
  /** How many entities are fetched together. */
  static final int ROWS = 24;

  private static final int MOST_VALUES = 16;
  private static final int MOST_KEY_BYTES = 4096;
  private static final int CACHE_LINE = 64;

  private Prefetch() {}

  static int keys(Page page) {
    int sum = page.size() + page.high.length;
    for (int i = 0; i < page.starts.length; i += CACHE_LINE / Integer.BYTES) {
      sum += page.starts[i];
    }
    for (int i = 0; i < Math.min(page.bytes.length, MOST_KEY_BYTES); i += CACHE_LINE) {
      sum += page.bytes[i];
    }
    return sum;
  }

  /** Fetches the start and the middle of each entity, which leads the processor to the rest. */
  static int samples(Page page, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += entityAt(page, i) == null ? 0 : 1;
    }
    for (int i = from; i < to; i++) {
      Entity entity = entityAt(page, i);
      int size = entity == null ? 0 : entity.names().size();
      sum += size > 0 && requireNonNull(entity).valueAt(size / 2) instanceof Long ? 1 : 0;
    }
    return sum;
  }

  /** Fetches the entities that some keys link to, one level of objects at a time. */
  static int entities(Page page, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      CachedEntity entry = page.get(i);
      sum += entry == null ? 0 : entry.key.hashCode();
    }
    for (int i = from; i < to; i++) {
      Entity entity = entityAt(page, i);
      sum += entity != null && entity.names().size() > 0 && entity.valueAt(0) != null ? 1 : 0;
    }
    for (int i = from; i < to; i++) {
      Entity entity = entityAt(page, i);
      for (int j = entity == null ? 0 : Math.min(entity.names().size(), MOST_VALUES); j > 0; j--) {
        sum += requireNonNull(entity).valueAt(j - 1) instanceof Long ? 1 : 0;
      }
    }
    return sum;
  }

  private static @Nullable Entity entityAt(Page page, int index) {
    CachedEntity entry = page.get(index);
    return entry != null && entry.content() instanceof Entity entity ? entity : null;
  }
}

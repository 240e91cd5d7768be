package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.rows.Sizes;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a session, by key. Most sessions only read, so it allocates nothing until written.
 */
final class WriteBuffer {
  private Map<Key, Write> writes = Collections.emptyMap();
  private List<Write> unchecked = Collections.emptyList();

  /** For each flat key, the last of the writes of keys with a parent that end in it. */
  private Map<Key, Write> placed = Collections.emptyMap();

  private @Nullable BufferedRows rows;

  private long bytes;

  /** Set once a write has passed a limit. It may have been one of several that belong together. */
  private @Nullable ConstraintViolationException refusal;

  boolean isEmpty() {
    return writes.isEmpty() && refusal == null;
  }

  int size() {
    return writes.size();
  }

  @Nullable Write get(Key key) {
    return writes.get(key);
  }

  Collection<Write> all() {
    return writes.values();
  }

  Set<Key> keys() {
    return writes.keySet();
  }

  /** Buffers a key's new state. The basis and {@code before} count only for its first write. */
  Write write(Key key, Write.Basis basis, @Nullable Entity before, @Nullable Entity after) {
    Write write = writes.get(key);
    long size = Sizes.ofWrite(key, write == null ? before : write.before, after);
    admit(key, after, size - (write == null ? 0 : write.size));
    if (writes.isEmpty()) {
      writes = new LinkedHashMap<>();
      unchecked = new ArrayList<>();
      placed = new HashMap<>();
    }
    if (write == null) {
      write = new Write(key, basis, before, writes.size());
      writes.put(key, write);
      if (key.parent() != null) {
        write.earlierPlace = placed.put(key.flat(), write);
      }
    }
    if (rows != null) {
      rows.replace(write.after, after);
    }
    write.after = after;
    write.size = size;
    if (!write.unchecked) {
      write.unchecked = true;
      unchecked.add(write);
    }

    return write;
  }

  private void admit(Key key, @Nullable Entity after, long growth) {
    requireWhole();
    try {
      if (after != null) {
        Sizes.requireWithinLimits(after);
      }
      Sizes.requireTransactionWithinLimit(bytes + growth, key);
      bytes += growth;
    } catch (ConstraintViolationException e) {
      refusal = e;
      throw e;
    }
  }

  /** Throws if a write was refused, so that the others must not be committed. */
  void requireWhole() {
    if (refusal != null) {
      throw new ConstraintViolationException(
          "The transaction can only be rolled back, since a write was refused: "
              + refusal.getMessage(),
          refusal.key());
    }
  }

  /** Returns the buffered entity with a parent that has this flat key, or null. */
  @Nullable Entity placed(Key flat) {
    Write write = placed.get(flat);
    while (write != null && write.after == null) {
      write = write.earlierPlace;
    }
    return write == null ? null : write.after;
  }

  /** Returns the buffered entity with this key, or null if it is removed or was not written. */
  @Nullable Entity live(Key key) {
    Write write = writes.get(key);
    return write == null ? null : write.after;
  }

  /** Returns the rows that the buffered entities have in a scan, as they are now. */
  RowSource scan(Scan scan) {
    if (rows == null) {
      rows = new BufferedRows(this);
    }
    return rows.scan(scan);
  }

  List<Write> unchecked() {
    return unchecked;
  }

  void markChecked() {
    unchecked.forEach(write -> write.unchecked = false);
    unchecked.clear();
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Mutation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Hands out ids from blocks that are reserved in the store before any of their ids is used. */
final class IdAllocator {
  private static final PropertyNames NAMES = PropertyNames.of("reserved");
  private static final long SMALLEST_BLOCK = 16;
  private static final long LARGEST_BLOCK = 65_536;

  private final Engine engine;
  private final Map<String, Sequence> sequences = new ConcurrentHashMap<>();

  private volatile boolean closed;

  IdAllocator(Engine engine) {
    this.engine = engine;
  }

  static Key sequenceKey(String kind) {
    return Key.of(SystemKinds.SEQUENCE, kind);
  }

  static long reservedBy(@Nullable Entity sequence) {
    return sequence == null ? 0 : sequence.require("reserved", Long.class);
  }

  long next(String kind, long maxValue, boolean sync) {
    Sequence sequence = sequence(kind);
    while (true) {
      long used = sequence.used.get();
      if (closed) {
        throw new IllegalStateException("The store is closed");
      } else if (used >= maxValue) {
        throw new ConstraintViolationException(
            "The ids of kind "
                + kind
                + " have reached "
                + used
                + ", and the next must not exceed "
                + maxValue
                + "; use a wider id type, or assign ids yourself",
            null);
      } else if (used >= sequence.reserved) {
        sequence.reserve(used + 1, maxValue);
      } else if (sync && used >= sequence.synced) {
        sequence.sync();
      } else if (sequence.used.compareAndSet(used, used + 1)) {
        return used + 1;
      }
    }
  }

  /** Needs no sync: the commit that stores the id comes later in the log. */
  void skipPast(String kind, long id) {
    Sequence sequence = sequence(kind);
    if (id > sequence.used.get()) {
      if (id > sequence.reserved) {
        sequence.reserve(id, Long.MAX_VALUE);
      }
      sequence.used.accumulateAndGet(id, Math::max);
    }
  }

  /** Gives back the rest of each block, so that a clean restart leaves no gap. */
  void returnUnused() {
    closed = true;
    try {
      sequences.values().forEach(Sequence::returnUnused);
    } catch (UnavailableException e) {
      // A gap is no reason for a store on a full disk not to close.
    }
  }

  private Sequence sequence(String kind) {
    Sequence sequence = sequences.get(kind);
    return sequence != null ? sequence : sequences.computeIfAbsent(kind, Sequence::new);
  }

  private final class Sequence {
    /** No id up to this one may be handed out. */
    final AtomicLong used = new AtomicLong();

    /** The end of this JVM's block. */
    volatile long reserved;

    /** How much of the block is known to be on disk. */
    volatile long synced;

    private final Key key;

    Sequence(String kind) {
      key = sequenceKey(kind);
      reserved = reservedBy(engine.get(key));
      used.set(reserved);
    }

    /**
     * Blocks grow with the ids, so a crash wastes only a small share of the range of a narrow type.
     */
    synchronized void reserve(long needed, long maxValue) {
      while (needed > reserved) {
        Entity stored = engine.get(key);
        long taken = reservedBy(stored);
        if (taken > reserved) {
          used.accumulateAndGet(taken, Math::max);
        }
        long start = Math.max(needed, taken);
        long block = Math.min(SMALLEST_BLOCK + start / 8, LARGEST_BLOCK);
        long end = start + Math.min(block, Math.max(0, maxValue - start) / SMALLEST_BLOCK);
        if (replace(stored, end)) {
          reserved = end;
        }
      }
    }

    synchronized void sync() {
      engine.sync();
      synced = reserved;
    }

    synchronized void returnUnused() {
      long last = used.getAndSet(Long.MAX_VALUE);
      if (last < reserved) {
        replace(record(reserved), last);
      }
    }

    private boolean replace(@Nullable Entity stored, long end) {
      return engine.commit(List.of(), List.of(new Mutation(key, stored, record(end))));
    }

    private Entity record(long end) {
      return Entity.of(key, NAMES, new Object[] {end});
    }
  }
}

package dev.kindred.query.exec;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.QueryFailedException;
import dev.kindred.datastore.store.Settings;
import dev.kindred.query.tree.Row;
import java.lang.ref.Cleaner;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts what one run's sorts, groups and hash tables hold, against a limit for all runs of the
 * JVM.
 */
final class MemoryBudget {
  /** A run may hold this much without asking, and then asks for as much at a time. */
  private static final long CHUNK = 256 << 10;

  private static final AtomicLong DRAWN_BY_ALL = new AtomicLong();

  /** Its thread is only started for the first run that outgrows a chunk. */
  private static final class Abandoned {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private final Settings settings;
  private long held;
  private long allowed = CHUNK;
  private @Nullable AtomicLong drawn;
  private Cleaner.@Nullable Cleanable refund;

  MemoryBudget(Settings settings) {
    this.settings = settings;
  }

  /** What one stream holds. */
  final class Share implements Scope.Resource {
    private final Object purpose;
    private final @Nullable Scope scope;
    private long bytes;

    private Share(Object purpose, @Nullable Scope scope) {
      this.purpose = purpose;
      this.scope = scope;
    }

    /** Counts more bytes, and tells whether they are within the budget. */
    boolean tryAdd(long more) {
      if (bytes == 0 && scope != null) {
        scope.add(this);
      }
      bytes += more;
      held += more;
      return held <= allowed || draw();
    }

    void add(long more) {
      if (!tryAdd(more)) {
        throw new QueryFailedException(
            "The step \"%s\" needs more than the %d MB that running queries may hold together. Narrow the query, give it a limit or an index, or raise kindred.queryMemory"
                .formatted(purpose, limit() >> 20),
            null);
      }
    }

    @Override
    public void release() {
      held -= bytes;
      bytes = 0;
      if (scope != null) {
        scope.remove(this);
      }
    }
  }

  /** Returns a share, which ends with a scope or else with the run. */
  Share share(Object purpose, @Nullable Scope scope) {
    return new Share(purpose, scope);
  }

  private long limit() {
    return requireNonNullElse(settings.queryMemory(), Runtime.getRuntime().maxMemory() / 4);
  }

  private boolean draw() {
    long wanted = held - allowed + CHUNK;
    if (DRAWN_BY_ALL.addAndGet(wanted) > limit()) {
      DRAWN_BY_ALL.addAndGet(-wanted);
      return false;
    } else if (drawn == null) {
      AtomicLong total = new AtomicLong();
      drawn = total;
      refund = Abandoned.CLEANER.register(this, () -> DRAWN_BY_ALL.addAndGet(-total.get()));
    }
    drawn.addAndGet(wanted);
    allowed += wanted;
    return true;
  }

  void close() {
    if (refund != null) {
      refund.clean();
    }
  }

  /** Estimates the heap that a row or a stored value takes, as if it shared nothing. */
  static long sizeOf(@Nullable Object value) {
    if (value == null) {
      return 4;
    } else if (value instanceof String text) {
      return 48 + 2L * text.length();
    } else if (value instanceof Entity entity) {
      long size = 48 + sizeOf(entity.key());
      for (int i = 0; i < entity.names().size(); i++) {
        size += sizeOf(entity.valueAt(i));
      }
      return size;
    } else if (value instanceof Key key) {
      return 56 + (key.hasName() ? sizeOf(key.name()) : 0) + sizeOf(key.parent());
    } else if (value instanceof Row row) {
      return sizeOf(row.values());
    } else if (value instanceof List<?> list) {
      long size = 48;
      for (Object element : list) {
        size += sizeOf(element);
      }
      return size;
    } else if (value instanceof Blob blob) {
      return 48L + blob.length();
    }
    return value instanceof BigDecimal decimal
        ? 96 + decimal.precision() / 2
        : value instanceof Number ? 28 : 72;
  }
}

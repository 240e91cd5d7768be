package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sizes of keys, values and entities, which are the same on every engine, and their limits. */
public final class Sizes {
  private static final long MAX_KEY = 64L << 10;
  private static final long MAX_ENTITY = 256L << 20;
  private static final long MAX_TRANSACTION = 1L << 30;

  /** A commit needs several times the size of its entities on the heap. */
  private static final int HEAP_SHARE = 8;

  private static final long TRANSACTION_LIMIT =
      Math.min(MAX_TRANSACTION, Runtime.getRuntime().maxMemory() / HEAP_SHARE);

  /** Stand for the objects that hold a write and a value. */
  private static final int PER_WRITE = 128;

  private static final int PER_VALUE = 8;

  private static final int PRINTED_CHARACTERS = 200;

  private Sizes() {}

  /** Returns the size of an entity's values. */
  public static long of(Entity entity) {
    long size = 0;
    for (int i = 0; i < entity.names().size(); i++) {
      size += ofValue(entity.valueAt(i));
    }
    return size;
  }

  /** Counts one for each character, byte or digit, and eight for a value of fixed size. */
  static long ofValue(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    } else if (value == null || value instanceof Long) {
      return Long.BYTES;
    } else if (value instanceof Blob blob) {
      return blob.length();
    } else if (value instanceof BigDecimal decimal) {
      return decimal.precision();
    } else if (value instanceof Key key) {
      return key.kind().length()
          + (key.hasName() ? key.name().length() : Long.BYTES)
          + (key.parent() == null ? key.namespace().length() : ofValue(key.parent()));
    } else if (value instanceof List<?> list) {
      long size = 0;
      for (Object element : list) {
        size += ofValue(element);
      }
      return size;
    }
    return Long.BYTES;
  }

  /** Throws {@link ConstraintViolationException} if an entity or its key is too large to store. */
  public static void requireWithinLimits(Entity entity) {
    Key key = entity.key();
    if (ofValue(key) > MAX_KEY) {
      throw new ConstraintViolationException(
          "The key "
              + key.toString().substring(0, PRINTED_CHARACTERS)
              + "... is larger than "
              + (MAX_KEY >> 10)
              + " KB; keep long text in a property",
          key);
    }
    if (of(entity) > MAX_ENTITY) {
      throw new ConstraintViolationException(
          "The values of "
              + key
              + " are larger than "
              + (MAX_ENTITY >> 20)
              + " MB; spread them over several entities",
          key);
    }
  }

  /** Returns what a write of a key counts for in a transaction's size. */
  public static long ofWrite(Key key, @Nullable Entity before, @Nullable Entity after) {
    return PER_WRITE + ofValue(key) + Math.max(held(before), held(after));
  }

  private static long held(@Nullable Entity entity) {
    long size = 0;
    for (int i = 0; entity != null && i < entity.names().size(); i++) {
      Object value = entity.valueAt(i);
      size += ofValue(value) + (long) PER_VALUE * (value instanceof List<?> list ? list.size() : 1);
    }
    return size;
  }

  /** Throws {@link ConstraintViolationException} if a write takes a transaction past its limit. */
  public static void requireTransactionWithinLimit(long size, Key written) {
    if (size > TRANSACTION_LIMIT) {
      throw new ConstraintViolationException(
          "Writing "
              + written
              + " takes the transaction past its limit of "
              + (TRANSACTION_LIMIT >> 20)
              + (TRANSACTION_LIMIT == MAX_TRANSACTION
                  ? " MB; roll it back, and commit the work in parts"
                  : " MB, an eighth of the heap; roll it back, and commit the work in parts or raise -Xmx"),
          written);
    }
  }
}

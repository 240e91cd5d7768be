package dev.kindred.kv.spi;

import dev.kindred.datastore.rows.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Preconditions and changes that a byte store applies together. Changes apply in order. */
public final class Batch {
  /** About what a change takes on the heap beyond its bytes. */
  private static final int PER_CHANGE = 48;

  private final List<Expected> preconditions = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private long heapBytes;

  /** A key and the value that it must have, or null if it must be absent. */
  public record Expected(byte[] key, byte @Nullable [] value) {}

  /** What a change does. */
  public enum Action {
    /** Gives the key the operand as its value. */
    PUT,
    /** Like {@link #PUT}, for a key that is known to exist. */
    REPLACE,
    /** Removes the key. */
    DELETE,
    /** Removes the keys from this one up to, but without, the operand. */
    DELETE_RANGE
  }

  /** One change. */
  public record Change(Action action, byte[] key, byte[] operand) {}

  /** Requires a key to have a value, or to be absent. */
  public Batch expect(byte[] key, byte @Nullable [] value) {
    preconditions.add(new Expected(key, value));
    return this;
  }

  /** Sets a key's value. */
  public Batch put(byte[] key, byte[] value) {
    return add(Action.PUT, key, value);
  }

  /** Sets the value of a key that exists. */
  public Batch replace(byte[] key, byte[] value) {
    return add(Action.REPLACE, key, value);
  }

  /** Removes a key. */
  public Batch delete(byte[] key) {
    return add(Action.DELETE, key, Bytes.EMPTY);
  }

  /** Removes the keys from one up to, but without, another. */
  public Batch deleteRange(byte[] from, byte[] to) {
    return add(Action.DELETE_RANGE, from, to);
  }

  private Batch add(Action action, byte[] key, byte[] operand) {
    changes.add(new Change(action, key, operand));
    heapBytes += PER_CHANGE + (long) key.length + operand.length;
    return this;
  }

  /** Estimates the memory that the changes take. */
  public long heapBytes() {
    return heapBytes;
  }

  /** Returns the preconditions. */
  public List<Expected> preconditions() {
    return preconditions;
  }

  /** Returns the changes, in order. */
  public List<Change> changes() {
    return changes;
  }
}

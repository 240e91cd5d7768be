package dev.kindred.kv.spi;

import dev.kindred.datastore.rows.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Preconditions and changes that a byte store applies together. Changes apply in order. */
public final class Batch {
  private final List<Expected> preconditions = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();

  /** A key and the value that it must have, or null if it must be absent. */
  public record Expected(byte[] key, byte @Nullable [] value) {}

  /** What a change does. */
  public enum Action {
    /** Gives the key the operand as its value. */
    PUT,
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
    changes.add(new Change(Action.PUT, key, value));
    return this;
  }

  /** Removes a key. */
  public Batch delete(byte[] key) {
    changes.add(new Change(Action.DELETE, key, Bytes.EMPTY));
    return this;
  }

  /** Removes the keys from one up to, but without, another. */
  public Batch deleteRange(byte[] from, byte[] to) {
    changes.add(new Change(Action.DELETE_RANGE, from, to));
    return this;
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

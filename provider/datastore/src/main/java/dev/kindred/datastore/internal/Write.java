package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/** The net effect of a session on one key. */
final class Write {
  /** What the first write of the key assumed about the stored entity. */
  enum Basis {
    /** Nothing. */
    BLIND,
    /** That it equals {@code before}. */
    READ,
    /** That there is none. */
    NEW
  }

  final Key key;
  final Basis basis;
  final @Nullable Entity before;

  /** How many keys the session had written before this one. */
  final int ordinal;

  @Nullable Entity after;

  /** What it counts for in the size of the session. */
  long size;

  /** The previous write of a key with the same last element and another parent. */
  @Nullable Write earlierPlace;

  /** Whether the stored entity left this key in a move, along with its descendants. */
  boolean movedAway;

  /** Whether it changed since the session's last check. */
  boolean unchecked;

  Write(Key key, Basis basis, @Nullable Entity before, int ordinal) {
    this.key = key;
    this.basis = basis;
    this.before = before;
    this.ordinal = ordinal;
  }
}

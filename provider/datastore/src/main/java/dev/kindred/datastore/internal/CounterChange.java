package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.store.CounterId;
import org.jspecify.annotations.Nullable;

/** What a session has done to one counter. */
final class CounterChange {
  final CounterId id;

  /** The least number of shards, or 0 if the counter was only dropped. */
  int shards;

  /** Whether the stored counter goes first, because its owner was removed. */
  boolean dropped;

  /** The total to start from if no counter is stored. */
  long initial;

  /** If the total was set: the one that it had before this session's changes. */
  @Nullable Long expected;

  /** The value that was set, if any, plus what was added since. */
  long amount;

  /** The incarnation of the owner that the changes are meant for, or null for any. */
  @Nullable Long incarnation;

  /** Whether the total must fit an int, or null to leave that as it is stored. */
  @Nullable Boolean isInt;

  CounterChange(CounterId id) {
    this.id = id;
  }

  boolean isUsed() {
    return shards > 0;
  }

  /** Tells whether a stored header has the owner and the range that the changes are meant for. */
  boolean agreesWith(CounterHeader header) {
    return (incarnation == null || incarnation == header.incarnation())
        && (isInt == null || isInt == header.isInt());
  }

  /** Returns the total that this session's changes start from. */
  long base(@Nullable Long stored) {
    return stored == null || dropped ? initial : stored;
  }

  /** Returns the total after this session's changes. */
  long total(long base) {
    return expected != null ? amount : sum(base, amount);
  }

  long sum(long a, long b) {
    try {
      return Math.addExact(a, b);
    } catch (ArithmeticException e) {
      throw overflow("a long");
    }
  }

  @Nullable Key owner() {
    return id instanceof CounterId.Field field ? field.owner() : null;
  }

  DatastoreException overflow(String type) {
    return new ConstraintViolationException(id + " would overflow " + type, owner());
  }

  DatastoreException conflict(String why) {
    return new ConflictException(id + " " + why, owner());
  }

  DatastoreException ownerRemoved() {
    return conflict("cannot be changed, since its owner was removed after it was read");
  }
}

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

  CounterChange(CounterId id) {
    this.id = id;
  }

  boolean isUsed() {
    return shards > 0;
  }

  /** Returns the total that this session's changes start from. */
  long base(@Nullable Long stored) {
    return stored == null || dropped ? initial : stored;
  }

  /** Returns the total after this session's changes. */
  long total(@Nullable Long stored) {
    return expected != null ? amount : sum(base(stored), amount);
  }

  long sum(long a, long b) {
    try {
      return Math.addExact(a, b);
    } catch (ArithmeticException e) {
      throw new ConstraintViolationException(describe() + " would overflow a long", owner());
    }
  }

  @Nullable Key owner() {
    return id instanceof CounterId.Field field ? field.owner() : null;
  }

  DatastoreException conflict(String why) {
    return new ConflictException(describe() + " " + why, owner());
  }

  private String describe() {
    return id instanceof CounterId.Field field
        ? "The counter " + field.property() + " of " + field.owner()
        : "The counter " + ((CounterId.Named) id).name();
  }
}

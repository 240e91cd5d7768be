package dev.kindred.datastore.store;

import dev.kindred.datastore.Entity;
import org.jspecify.annotations.Nullable;

/** What an entity holds for the sake of its sharded counters. */
public final class CounterOwner {
  /** A random number that tells an owner from earlier and later ones with the same key. */
  public static final String INCARNATION = "__incarnation__";

  private CounterOwner() {}

  /** Returns an owner's incarnation, which is 0 if it was stored before its kind had counters. */
  public static long incarnation(@Nullable Entity owner) {
    return owner != null && owner.get(INCARNATION) instanceof Long number ? number : 0;
  }

  /**
   * Returns the total of a counter that is not stored: the value of the owner's property, which it
   * has until a conversion reaches it, or else 0.
   */
  public static long plainTotal(@Nullable Entity owner, String property) {
    return owner != null && owner.get(property) instanceof Long number ? number : 0;
  }
}

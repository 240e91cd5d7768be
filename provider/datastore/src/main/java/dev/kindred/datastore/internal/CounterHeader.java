package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.store.Counters;

/**
 * What the header of a counter holds.
 *
 * @param shards the number of shards
 * @param incarnation that of the owner, so that an add need not read the owner
 * @param base the total when it was last gathered in the first shard
 * @param isInt whether the total must fit an int
 */
record CounterHeader(int shards, long incarnation, long base, boolean isInt) {
  private static final PropertyNames NAMES =
      PropertyNames.of("shards", "incarnation", "base", "int");

  static boolean isWellFormed(Entity header) {
    return header.get("shards") instanceof Long count
        && count >= 1
        && count <= Counters.MAX_SHARDS
        && header.get("incarnation") instanceof Long
        && header.get("base") instanceof Long
        && header.get("int") instanceof Boolean;
  }

  static CounterHeader of(Entity header) {
    return new CounterHeader(
        header.require("shards", Long.class).intValue(),
        header.require("incarnation", Long.class),
        header.require("base", Long.class),
        header.require("int", Boolean.class));
  }

  Entity entity(Key key) {
    return Entity.of(key, NAMES, new Object[] {shards, incarnation, base, isInt});
  }

  CounterHeader withShards(int count) {
    return new CounterHeader(count, incarnation, base, isInt);
  }

  /**
   * Tells whether a shard can take a delta whatever the others hold. Each may use an equal part of
   * the room between the base and the ends of the range, however many shards there come to be.
   */
  boolean hasRoom(int shard, long value, long delta) {
    long used = shard == 0 ? value - base : value;
    long above = (isInt ? Integer.MAX_VALUE : Long.MAX_VALUE) - Math.max(base, 0);
    long below = (isInt ? Integer.MIN_VALUE : Long.MIN_VALUE) - Math.min(base, 0);
    return delta <= above / Counters.MAX_SHARDS - used
        && delta >= below / Counters.MAX_SHARDS - used;
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.spi.EntityReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities of a counter in one committed state. A shard that was never added to is absent, and
 * none exists without the header.
 *
 * @param header the header, or null if there is no such counter
 * @param shards one entity or null per shard
 */
record StoredCounter(CounterKeys keys, @Nullable Entity header, List<@Nullable Entity> shards) {
  /** How many counters are read together, which bounds the size of a batch. */
  private static final int BATCH = 256;

  private static final PropertyNames SHARD = PropertyNames.of("counter", "value", "writes");

  static long value(@Nullable Entity shard) {
    return shard == null ? 0 : shard.require("value", Long.class);
  }

  /** Returns how often a shard has been written, which tells the later of two of its states. */
  static long writes(@Nullable Entity shard) {
    return shard == null ? 0 : shard.require("writes", Long.class);
  }

  /** Returns what a shard becomes with a value. */
  static @Nullable Entity shard(CounterKeys keys, int number, @Nullable Entity before, long value) {
    return value == value(before)
        ? before
        : Entity.of(
            keys.shard(number), SHARD, new Object[] {keys.header, value, writes(before) + 1});
  }

  /** Reads whole counters, each from one committed state. */
  static List<StoredCounter> readAll(EntityReader reader, List<CounterKeys> counters) {
    List<StoredCounter> all = new ArrayList<>(counters.size());
    while (all.size() < counters.size()) {
      int end = Math.min(all.size() + BATCH, counters.size());
      all.addAll(readTogether(reader, counters.subList(all.size(), end)));
    }
    return all;
  }

  /** Guesses the shards from those last seen, and reads again while a header names more. */
  private static List<StoredCounter> readTogether(EntityReader reader, List<CounterKeys> counters) {
    List<StoredCounter> found = new ArrayList<>(counters.size());
    int[] starts = new int[counters.size() + 1];
    int[] least = new int[counters.size()];
    while (found.size() < counters.size()) {
      found.clear();
      List<Key> keys = new ArrayList<>();
      for (int i = 0; i < counters.size(); i++) {
        CounterKeys counter = counters.get(i);
        List<Key> guessed = counter.shards();
        keys.add(counter.header);
        keys.addAll(guessed);
        // A reader of an older state may have lowered the guess.
        for (int number = guessed.size(); number < least[i]; number++) {
          keys.add(counter.shard(number));
        }
        starts[i + 1] = keys.size();
      }
      List<@Nullable Entity> entities = reader.get(keys);
      for (int i = 0; i < counters.size(); i++) {
        Entity header = entities.get(starts[i]);
        least[i] = header == null ? 0 : CounterHeader.of(header).shards();
        counters.get(i).saw(least[i]);
        int end = starts[i] + 1 + least[i];
        if (end <= starts[i + 1]) {
          found.add(
              new StoredCounter(counters.get(i), header, entities.subList(starts[i] + 1, end)));
        }
      }
    }
    return found;
  }

  @Nullable Long total() {
    if (header == null) {
      return null;
    }
    long total = 0;
    for (Entity shard : shards) {
      total += value(shard);
    }
    return total;
  }

  /**
   * Plans a new header, with its base in the first shard and nothing in the others. Those stay, for
   * the sake of their {@link #writes}, unless they were another incarnation's.
   */
  void gather(CounterHeader next, CommitPlan plan) {
    boolean afresh = header != null && CounterHeader.of(header).incarnation() != next.incarnation();
    plan.mutateOrReplan(keys.header, header, next.entity(keys.header));
    for (int number = 0; number < Math.max(1, shards.size()); number++) {
      Entity before = number < shards.size() ? shards.get(number) : null;
      Entity kept = afresh || number >= next.shards() ? null : before;
      plan.mutateOrReplan(
          keys.shard(number), before, shard(keys, number, kept, number == 0 ? next.base() : 0));
    }
  }

  /** Plans the removal of the header and the shards. */
  void remove(CommitPlan plan) {
    plan.mutateOrReplan(keys.header, header, null);
    for (int number = 0; number < shards.size(); number++) {
      plan.mutateOrReplan(keys.shard(number), shards.get(number), null);
    }
  }
}

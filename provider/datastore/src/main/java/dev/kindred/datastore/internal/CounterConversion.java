package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Moves the values of a kind between properties and counters, while the caller keeps other commits
 * out. Each entity changes in one commit with its counters. A counter that is not stored has its
 * owner's value, so every total is right at every moment if the catalog lists the counter.
 */
record CounterConversion(Engine engine, KindRules rules) {
  /** The note on a kind whose counters may still have their values in properties. */
  static final String UNFINISHED = "~converting";

  /** Turns the values of properties into counters. */
  void toCounters(Set<String> properties) {
    convert(
        properties,
        (converted, plan) -> {
          Entity owner = converted.before;
          converted.forEach(
              (property, counter) -> {
                if (owner.get(property) instanceof Long total) {
                  converted.after.remove(property);
                  if (counter.header() == null) {
                    counter.gather(
                        new CounterHeader(1, CounterOwner.incarnation(owner), total, false), plan);
                  }
                }
              });
        });
  }

  /** Turns counters into the values of properties. */
  void toProperties(Set<String> properties) {
    boolean last = properties.containsAll(rules.schema.counters());
    convert(
        properties,
        (converted, plan) -> {
          converted.forEach(
              (property, counter) -> {
                counter.remove(plan);
                if (counter.header() != null) {
                  converted.after.set(property, counter.total());
                }
              });
          if (last) {
            converted.after.remove(CounterOwner.INCARNATION);
          }
        });
  }

  /** An entity, what it becomes, and the counter of each property. */
  private record Converted(
      Entity before, Entity.Builder after, List<String> properties, List<StoredCounter> counters) {
    void forEach(BiConsumer<String, StoredCounter> action) {
      Iterator<StoredCounter> each = counters.iterator();
      properties.forEach(property -> action.accept(property, each.next()));
    }
  }

  private void convert(Collection<String> properties, BiConsumer<Converted, CommitPlan> change) {
    if (properties.isEmpty()) {
      return;
    }
    try (Snapshot stored = engine.snapshot()) {
      stored.forEachPage(
          rules.schema.kind(),
          page -> {
            List<Entity> owners = page;
            while (!plan(owners, List.copyOf(properties), change).commit(engine)) {
              // Another process has changed one of them.
              List<Key> keys = page.stream().map(Entity::key).toList();
              owners = engine.get(keys).stream().filter(Objects::nonNull).toList();
            }
          });
    }
  }

  private CommitPlan plan(
      List<Entity> owners, List<String> properties, BiConsumer<Converted, CommitPlan> change) {
    List<CounterKeys> keys = new ArrayList<>();
    for (Entity owner : owners) {
      for (String property : properties) {
        keys.add(new CounterKeys(CounterId.field(rules.identity(owner.key()), property)));
      }
    }
    List<StoredCounter> counters = StoredCounter.readAll(engine, keys);
    CommitPlan plan = new CommitPlan();
    int start = 0;
    for (Entity owner : owners) {
      int end = start + properties.size();
      Converted converted =
          new Converted(owner, owner.toBuilder(), properties, counters.subList(start, end));
      change.accept(converted, plan);
      plan.mutateOrReplan(owner.key(), owner, converted.after.build());
      start = end;
    }
    return plan;
  }
}

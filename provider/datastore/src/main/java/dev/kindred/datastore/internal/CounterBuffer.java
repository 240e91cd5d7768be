package dev.kindred.datastore.internal;

import dev.kindred.datastore.spi.EntityReader;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.Counters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's changes to counters, and its view of their totals. */
final class CounterBuffer implements Counters {
  private final Schemas schemas;
  private final Supplier<EntityReader> committed;
  private final Map<CounterId, CounterChange> changes = new LinkedHashMap<>();
  private final Map<CounterId, CounterChange> unchecked = new LinkedHashMap<>();

  /** The supplier throws once the session has ended. */
  CounterBuffer(Schemas schemas, Supplier<EntityReader> committed) {
    this.schemas = schemas;
    this.committed = committed;
  }

  @Override
  public void create(CounterId id, int shards, long initial) {
    change(id, shards).initial = initial;
  }

  @Override
  public void add(CounterId id, int shards, long delta) {
    CounterChange change = change(id, shards);
    change.amount = change.sum(change.amount, delta);
  }

  @Override
  public void set(CounterId id, int shards, long expectedTotal, long value) {
    CounterChange change = change(id, shards);
    if (change.expected == null) {
      change.expected = expectedTotal - change.amount;
    } else if (change.amount != expectedTotal) {
      throw change.conflict("was set to another total by this transaction");
    }
    change.amount = value;
  }

  void drop(CounterId id) {
    CounterChange change = new CounterChange(id);
    change.dropped = true;
    changes.put(id, change);
    unchecked.put(id, change);
  }

  private CounterChange change(CounterId id, int shards) {
    committed.get();
    if (shards < 1 || shards > MAX_SHARDS) {
      throw new IllegalArgumentException(
          "A counter has 1 to " + MAX_SHARDS + " shards, not " + shards);
    }
    if (id instanceof CounterId.Field field) {
      KindRules rules = schemas.rules(field.owner().kind());
      if (!rules.schema.counters().contains(field.property())
          || !rules.identity(field.owner()).equals(field.owner())) {
        throw new IllegalArgumentException(
            "The schema of "
                + field.owner()
                + " must list the counter "
                + field.property()
                + ", and the key must be flat if it has locators");
      }
    }
    CounterChange change = changes.computeIfAbsent(id, CounterChange::new);
    change.shards = Math.max(change.shards, shards);
    unchecked.put(id, change);
    return change;
  }

  @Override
  public @Nullable Long total(CounterId id) {
    return totals(List.of(id)).get(0);
  }

  @Override
  public List<@Nullable Long> totals(List<CounterId> ids) {
    List<@Nullable Long> totals = new ArrayList<>(ids.size());
    for (StoredCounter stored : StoredCounter.readAll(committed.get(), ids)) {
      CounterChange change = changes.get(ids.get(totals.size()));
      if (change == null) {
        totals.add(stored.total());
      } else {
        totals.add(change.isUsed() ? Long.valueOf(change.total(stored.total())) : null);
      }
    }
    return totals;
  }

  Collection<CounterChange> all() {
    return changes.values();
  }

  List<CounterChange> unchecked() {
    return List.copyOf(unchecked.values());
  }

  void markChecked() {
    unchecked.clear();
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.EntityReader;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.datastore.store.Counters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's changes to counters, and its view of their totals. */
final class CounterBuffer implements Counters {
  private final SharedStore store;
  private final WriteBuffer buffer;
  private final Supplier<EntityReader> committed;
  private final Map<CounterId, CounterChange> changes = new LinkedHashMap<>();
  private final Map<CounterId, CounterChange> unchecked = new LinkedHashMap<>();

  /** The supplier throws once the session has ended. */
  CounterBuffer(SharedStore store, WriteBuffer buffer, Supplier<EntityReader> committed) {
    this.store = store;
    this.buffer = buffer;
    this.committed = committed;
  }

  static int checkedShards(int shards) {
    if (shards < 1 || shards > MAX_SHARDS) {
      throw new IllegalArgumentException(
          "A counter has 1 to " + MAX_SHARDS + " shards, not " + shards);
    }
    return shards;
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

  @Override
  public void belongsTo(CounterId.Field id, Entity owner) {
    CounterChange change = change(id, 1);
    long incarnation = CounterOwner.incarnation(owner);
    if (change.incarnation != null && change.incarnation != incarnation) {
      throw change.ownerRemoved();
    }
    change.incarnation = incarnation;
    if (owner.has(id.property())) {
      change.initial = CounterOwner.plainTotal(owner, id.property());
    }
  }

  @Override
  public void limit(CounterId id, boolean toInt) {
    change(id, 1).isInt = toInt;
  }

  void drop(CounterId id) {
    CounterChange change = new CounterChange(id);
    change.dropped = true;
    changes.put(id, change);
    unchecked.put(id, change);
  }

  private CounterChange change(CounterId id, int shards) {
    committed.get();
    checkedShards(shards);
    if (id instanceof CounterId.Field field) {
      store.schemas.rules(field.owner().kind()).requireCounter(field);
    }
    CounterChange change = changes.computeIfAbsent(id, CounterChange::new);
    change.shards = Math.max(change.shards, shards);
    unchecked.put(id, change);
    return change;
  }

  @Override
  public List<@Nullable Long> totals(List<CounterId> ids, Duration maxAge) {
    EntityReader state = committed.get();
    return maxAge.isZero()
        ? totalsIn(state, ids)
        : withChanges(
            ids, store.counters.cachedTotals(store.engine, ids, maxAge, store.schemas.epoch()));
  }

  /** Returns the totals of a committed state with this session's changes, even after its end. */
  List<@Nullable Long> totalsIn(EntityReader state, List<CounterId> ids) {
    List<@Nullable Long> totals = new ArrayList<>(ids.size());
    store.counters.read(state, ids).forEach(stored -> totals.add(stored.total()));
    return withChanges(ids, totals);
  }

  private List<@Nullable Long> withChanges(List<CounterId> ids, List<@Nullable Long> totals) {
    for (int i = 0; i < ids.size() && !changes.isEmpty(); i++) {
      CounterChange change = changes.get(ids.get(i));
      if (change != null) {
        totals.set(
            i, change.isUsed() ? Long.valueOf(change.total(change.base(totals.get(i)))) : null);
      }
    }
    return totals;
  }

  @Override
  public List<Long> shardValues(CounterId id) {
    return store.counters.read(committed.get(), List.of(id)).get(0).shards().stream()
        .map(StoredCounter::value)
        .toList();
  }

  @Override
  public @Nullable Entity owner(Key reference) {
    return new KeyReader(committed.get(), buffer, store.schemas, null).locate(reference);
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

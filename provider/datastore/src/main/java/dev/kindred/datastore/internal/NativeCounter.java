package dev.kindred.datastore.internal;

import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreCounter;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.datastore.store.Counters;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A named counter, or that of an entity's property, in the native API. */
record NativeCounter(NativeOperations source, CounterId id, int shards, Duration maxAge)
    implements DatastoreCounter {
  /** A counter of one incarnation of its owner. */
  record Life(CounterId id, long incarnation) {}

  @Override
  public void add(long delta) {
    change(
        (counters, owner) -> {
          counters.add(id, shards, delta);
          source.seenTotals().computeIfPresent(life(owner), (life, total) -> total + delta);
        });
  }

  @Override
  public long get() {
    Counters counters = source.session().counters();
    Entity owner = owner(counters);
    long total = total(counters, owner, maxAge);
    source.seenTotals().put(life(owner), total);
    return total;
  }

  /** The value may have been worked out from a total, so the commit is checked against that one. */
  @Override
  public void set(long value) {
    change(
        (counters, owner) -> {
          Long seen = source.seenTotals().put(life(owner), value);
          counters.set(
              id, shards, seen != null ? seen : total(counters, owner, Duration.ZERO), value);
        });
  }

  @Override
  public List<Long> shardValues() {
    return source.session().counters().shardValues(id);
  }

  @Override
  public void growTo(int count) {
    int wanted = Math.max(shards, CounterBuffer.checkedShards(count));
    change((counters, owner) -> counters.add(id, wanted, 0));
  }

  @Override
  public DatastoreCounter cachedFor(Duration age) {
    if (age.isNegative()) {
      throw new IllegalArgumentException(id + " cannot be cached for a negative time: " + age);
    }
    return new NativeCounter(source, id, shards, age);
  }

  @Override
  public String toString() {
    return id.toString();
  }

  private void change(BiConsumer<Counters, @Nullable Entity> change) {
    source.write(
        session -> {
          Counters counters = session.counters();
          Entity owner = owner(counters);
          if (id instanceof CounterId.Field field && owner != null) {
            counters.belongsTo(field, owner);
          }
          change.accept(counters, owner);
        });
  }

  private @Nullable Entity owner(Counters counters) {
    if (!(id instanceof CounterId.Field field)) {
      return null;
    }
    Entity owner = counters.owner(field.owner());
    if (owner == null) {
      throw new ConstraintViolationException(
          id + " does not exist, since its owner is not in the store", field.owner());
    }
    return owner;
  }

  private Life life(@Nullable Entity owner) {
    return new Life(id, CounterOwner.incarnation(owner));
  }

  private long total(Counters counters, @Nullable Entity owner, Duration age) {
    Long total = counters.totals(List.of(id), age).get(0);
    if (total != null) {
      return total;
    }
    return id instanceof CounterId.Field field
        ? CounterOwner.plainTotal(owner, field.property())
        : 0;
  }
}

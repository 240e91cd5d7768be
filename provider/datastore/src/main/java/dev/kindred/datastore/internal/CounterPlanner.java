package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.EntityReader;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.store.CounterId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Plans the writes of changed counters. Everything that it reads is only a reason to plan again, so
 * adds never conflict with each other.
 */
final class CounterPlanner {
  private final EntityReader engine;
  private final KeyReader latest;
  private final WriteBuffer buffer;
  private final CommitPlan plan;

  CounterPlanner(EntityReader engine, KeyReader latest, WriteBuffer buffer, CommitPlan plan) {
    this.engine = engine;
    this.latest = latest;
    this.buffer = buffer;
    this.plan = plan;
  }

  /** Plans the changes, and the removal of the counters whose owners this commit removes. */
  void plan(Collection<CounterChange> changes, Set<CounterId> orphaned) {
    List<CounterChange> adds = new ArrayList<>();
    List<CounterChange> rewrites = new ArrayList<>();
    for (CounterChange change : changes) {
      if (!orphaned.contains(change.id)) {
        (change.dropped || change.expected != null ? rewrites : adds).add(change);
      }
    }
    orphaned.forEach(id -> rewrites.add(new CounterChange(id)));
    addToShards(adds, rewrites);
    List<CounterId> ids = new ArrayList<>(rewrites.size());
    rewrites.forEach(change -> ids.add(change.id));
    List<StoredCounter> stored = ids.isEmpty() ? List.of() : StoredCounter.readAll(engine, ids);
    for (int i = 0; i < stored.size(); i++) {
      rewrite(rewrites.get(i), stored.get(i));
    }
  }

  /** Adds each delta to one random shard, and passes on the changes that need more than that. */
  private void addToShards(List<CounterChange> adds, List<CounterChange> rewrites) {
    List<Key> headerKeys = new ArrayList<>(adds.size());
    adds.forEach(change -> headerKeys.add(StoredCounter.headerKey(change.id)));
    List<@Nullable Entity> headers = engine.get(headerKeys);
    List<Key> shardKeys = new ArrayList<>(adds.size());
    for (int i = 0; i < adds.size(); i++) {
      int count = Math.max(1, StoredCounter.shardCount(headers.get(i)));
      shardKeys.add(
          StoredCounter.shardKey(headerKeys.get(i), ThreadLocalRandom.current().nextInt(count)));
    }
    List<@Nullable Entity> shards = engine.get(shardKeys);
    for (int i = 0; i < adds.size(); i++) {
      CounterChange change = adds.get(i);
      Entity header = headers.get(i);
      long value = StoredCounter.value(shards.get(i)) + change.amount;
      if (header == null
          || StoredCounter.shardCount(header) < change.shards
          || StoredCounter.isLarge(header)
          || !StoredCounter.fitsShard(change.amount)
          || !StoredCounter.fitsShard(value)) {
        rewrites.add(change);
      } else {
        plan.mutateOrReplan(header.key(), header, header);
        plan.mutateOrReplan(
            shardKeys.get(i),
            shards.get(i),
            StoredCounter.shard(shardKeys.get(i), header.key(), value));
      }
    }
  }

  /** Gathers the new total in the first shard, or removes the counter if it is not in use. */
  private void rewrite(CounterChange change, StoredCounter stored) {
    long total = change.isUsed() ? change.total(stored.total()) : 0;
    if (change.expected != null && change.expected != change.base(stored.total())) {
      plan.refuse(change.conflict("was changed since its total was read; read it again and retry"));
    }
    if (change.isUsed() && (stored.header() == null || change.dropped)) {
      requireOwner(change);
    }
    int count = Math.max(change.shards, stored.shards().size());
    plan.mutateOrReplan(
        stored.key(),
        stored.header(),
        change.isUsed() ? StoredCounter.header(stored.key(), count, total) : null);
    for (int i = 0; i < Math.max(1, stored.shards().size()); i++) {
      Key key = StoredCounter.shardKey(stored.key(), i);
      Entity before = i < stored.shards().size() ? stored.shards().get(i) : null;
      plan.mutateOrReplan(
          key,
          before,
          i == 0 && change.isUsed() ? StoredCounter.shard(key, stored.key(), total) : null);
    }
  }

  /** Only a new counter needs this: removing an owner removes the header that adds rely on. */
  private void requireOwner(CounterChange change) {
    Key reference = change.owner();
    if (reference == null) {
      return;
    }
    Entity owner = latest.locate(reference);
    if (owner == null) {
      plan.refuse(change.conflict("cannot be changed, since its owner was removed"));
    } else if (buffer.get(owner.key()) == null) {
      plan.requireOrReplan(new Precondition.Exists(owner.key()));
    }
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the writes of changed counters, and tells the {@link RecentCounters} how they fared.
 * Everything that it reads is only a reason to plan again, so adds never conflict with each other.
 */
final class CounterPlanner implements CommitPlan.Observer {
  private final SharedStore store;
  private final KeyReader latest;
  private final WriteBuffer buffer;
  private final CommitPlan plan;
  private final List<Add> adds = new ArrayList<>();
  private final List<CounterChange> rewrites = new ArrayList<>();

  /** A change that is to go to one shard, among as many as the counter should have. */
  private record Choice(CounterChange change, RecentCounter recent, int shards, int number) {}

  /** A planned write of one shard. */
  private record Add(Choice choice, CounterHeader header, @Nullable Entity shard) {}

  CounterPlanner(SharedStore store, KeyReader latest, WriteBuffer buffer, CommitPlan plan) {
    this.store = store;
    this.latest = latest;
    this.buffer = buffer;
    this.plan = plan;
  }

  /** Refuses a number for a counter's property, which no reader of the counter would ever see. */
  static void refusePlainValues(CommitPlanner.Change change, Entity after, CommitPlan plan) {
    Entity before = change.before();
    for (String property : change.rules().schema.counters()) {
      Object value = after.get(property);
      if (value != null && before != null && !value.equals(before.get(property))) {
        plan.refuse(
            new ConstraintViolationException(
                "%s.%s is a sharded counter now, so %s cannot store a value in it; give its field @ShardedCounter"
                    .formatted(after.key().kind(), property, after.key()),
                after.key()));
      }
    }
  }

  /** Plans the changes, and the removal of the counters whose owners this commit removes. */
  void plan(Collection<CounterChange> changes, Set<CounterId> orphaned) {
    List<Choice> choices = new ArrayList<>(changes.size());
    for (CounterChange change : changes) {
      if (orphaned.contains(change.id)) {
        continue;
      } else if (change.dropped || change.expected != null) {
        rewrites.add(change);
      } else {
        choices.add(choose(change));
      }
    }
    orphaned.forEach(id -> rewrites.add(new CounterChange(id)));
    if (!choices.isEmpty()) {
      addToShards(choices);
    }
    if (!rewrites.isEmpty()) {
      rewriteAll();
    }
    plan.reportTo(this);
  }

  private Choice choose(CounterChange change) {
    RecentCounter known = store.counters.find(change.id);
    RecentCounter recent = known != null ? known : new RecentCounter(new CounterKeys(change.id));
    int shards = Math.max(change.shards, recent.wantedShards());
    return new Choice(
        change, recent, shards, recent.nextShard(Math.max(shards, recent.keys.shards().size())));
  }

  /** Adds each delta to its shard, and passes on the changes that need more than that. */
  private void addToShards(List<Choice> choices) {
    List<Key> keys = new ArrayList<>(2 * choices.size());
    for (Choice choice : choices) {
      keys.add(choice.recent.keys.header);
      keys.add(choice.recent.keys.shard(choice.number));
    }
    List<@Nullable Entity> stored = store.engine.get(keys);
    for (int i = 0; i < choices.size(); i++) {
      Entity header = stored.get(2 * i);
      if (header == null || !addToShard(choices.get(i), header, stored.get(2 * i + 1))) {
        rewrites.add(choices.get(i).change);
      }
    }
  }

  /** Growing rewrites only the header, so it costs each add in flight one new plan at most. */
  private boolean addToShard(Choice choice, Entity storedHeader, @Nullable Entity before) {
    CounterKeys keys = choice.recent.keys;
    CounterHeader was = CounterHeader.of(storedHeader);
    CounterHeader header = choice.shards > was.shards() ? was.withShards(choice.shards) : was;
    long value = StoredCounter.value(before);
    long delta = choice.change.amount;
    if (choice.number >= header.shards()
        || !choice.change.agreesWith(header)
        || !header.hasRoom(choice.number, value, delta)) {
      return false;
    }
    keys.saw(header.shards());
    Entity after = StoredCounter.shard(keys, choice.number, before, value + delta);
    plan.mutateOrReplan(
        keys.header, storedHeader, header == was ? storedHeader : header.entity(keys.header));
    if (delta != 0) {
      plan.mutateOrReplan(keys.shard(choice.number), before, after);
    }
    adds.add(new Add(choice, header, after));
    return true;
  }

  private void rewriteAll() {
    List<StoredCounter> stored =
        store.counters.read(store.engine, rewrites.stream().map(change -> change.id).toList());
    List<Key> references = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      Key owner = rewrites.get(i).owner();
      if (owner != null && needsOwner(rewrites.get(i), stored.get(i))) {
        references.add(owner);
      }
    }
    Map<Key, @Nullable Entity> owners = locate(references);
    for (int i = 0; i < stored.size(); i++) {
      CounterChange change = rewrites.get(i);
      if (change.isUsed()) {
        rewrite(change, stored.get(i), owners.get(change.owner()));
      } else {
        stored.get(i).remove(plan);
      }
    }
  }

  /** A header vouches for its owner, since removing the owner removes it. */
  private static boolean needsOwner(CounterChange change, StoredCounter stored) {
    Entity header = stored.header();
    return change.isUsed()
        && change.owner() != null
        && (header == null || change.dropped || !change.agreesWith(CounterHeader.of(header)));
  }

  private Map<Key, @Nullable Entity> locate(List<Key> references) {
    Map<Key, @Nullable Entity> owners = new HashMap<>();
    List<Key> unwritten = new ArrayList<>();
    for (Key reference : references) {
      Entity written = buffer.live(reference);
      if (written == null) {
        unwritten.add(reference);
      }
      owners.put(reference, written);
    }
    List<@Nullable Entity> found = unwritten.isEmpty() ? List.of() : latest.locate(unwritten);
    for (int i = 0; i < found.size(); i++) {
      Entity owner = found.get(i);
      owners.put(unwritten.get(i), owner);
      if (owner != null && buffer.get(owner.key()) == null) {
        plan.mutateOrReplan(owner.key(), owner, owner);
      }
    }
    return owners;
  }

  /** Gathers the new total in the first shard, which gives every shard its room again. */
  private void rewrite(CounterChange change, StoredCounter stored, @Nullable Entity owner) {
    Entity kept = change.dropped ? null : stored.header();
    CounterHeader was = kept == null ? new CounterHeader(0, 0, 0, false) : CounterHeader.of(kept);
    long incarnation = was.incarnation();
    long base = change.base(stored.total());
    if (change.id instanceof CounterId.Field field && needsOwner(change, stored)) {
      store.schemas.rules(field.owner().kind()).requireCounter(field);
      incarnation = CounterOwner.incarnation(owner);
      if (owner == null || change.incarnation != null && change.incarnation != incarnation) {
        refuse(change, change.ownerRemoved());
      } else if (kept == null && owner.has(field.property())) {
        base = CounterOwner.plainTotal(owner, field.property());
      }
    }
    if (change.expected != null && change.expected != base) {
      refuse(
          change, change.conflict("was changed since its total was read; read it again and retry"));
    }
    long total = change.total(base);
    boolean isInt = Objects.requireNonNullElse(change.isInt, was.isInt());
    if (isInt && total != (int) total) {
      refuse(change, change.overflow("an int; make the field a long"));
    }
    stored.gather(
        new CounterHeader(Math.max(change.shards, was.shards()), incarnation, total, isInt), plan);
  }

  /** A retry must not start from the cached total that may have led to this. */
  private void refuse(CounterChange change, DatastoreException reason) {
    store.counters.forget(change.id);
    plan.refuse(reason);
  }

  @Override
  public void applied() {
    for (Add add : adds) {
      RecentCounter recent = keep(add);
      recent.attempted(add.header.shards(), false);
      recent.committed(add.header.incarnation(), add.choice.number, add.shard);
    }
    rewrites.forEach(change -> store.counters.forget(change.id));
  }

  @Override
  public void lostRaceFor(Key key) {
    for (Add add : adds) {
      if (key.equals(add.choice.recent.keys.shard(add.choice.number))) {
        keep(add).attempted(add.header.shards(), true);
      }
    }
  }

  @Override
  public void failed() {
    adds.forEach(add -> store.counters.forget(add.choice.change.id));
    rewrites.forEach(change -> store.counters.forget(change.id));
  }

  /** The entry may have been evicted and made anew since the plan chose its shard. */
  private RecentCounter keep(Add add) {
    return store.counters.keep(add.choice.change.id, add.choice.recent.keys);
  }
}

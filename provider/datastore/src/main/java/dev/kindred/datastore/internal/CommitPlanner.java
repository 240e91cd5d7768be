package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Sizes;
import dev.kindred.datastore.spi.RowBatch;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.CounterId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns buffered writes into a batch that also keeps claims, references, owners and counters right.
 */
final class CommitPlanner {
  static final CommitPlan.Failure DUPLICATE =
      key -> new DuplicateKeyException(key + " already exists", key);

  private static final int BLIND_BATCH = 1000;

  private final SharedStore store;
  private final WriteBuffer buffer;
  private final ClaimPlanner claims;

  /** A write with the stored entity that it replaces, and the rules of its kind. */
  record Change(Write write, @Nullable Entity before, KindRules rules) {}

  CommitPlanner(SharedStore store, WriteBuffer buffer) {
    this.store = store;
    this.buffer = buffer;
    this.claims = new ClaimPlanner(buffer);
  }

  /**
   * Plans some of the buffer's writes. Any others must have been planned by this planner before.
   */
  CommitPlan plan(Collection<Write> writes, Collection<CounterChange> counters, CommitPlan plan) {
    buffer.requireWhole();
    List<Change> changes = mutate(writes, plan);
    claims.plan(changes, plan);
    KeyReader latest = new KeyReader(store.engine, buffer, store.schemas, null);
    LinkPlanner links = new LinkPlanner(buffer, store.schemas, plan);
    Set<CounterId> orphaned = new HashSet<>();
    for (Change change : changes) {
      Entity after = change.write.after;
      if (after != null) {
        links.written(change, after);
        CounterPlanner.refusePlainValues(change, after, plan);
      } else if (change.before != null
          || change.write.movedAway
          || change.write.basis == Write.Basis.NEW) {
        links.vacated(change);
        if (!livesElsewhere(change)) {
          Key identity = change.rules.identity(change.write.key);
          links.removed(change, identity);
          change
              .rules
              .schema
              .counters()
              .forEach(property -> orphaned.add(CounterId.field(identity, property)));
        }
      }
    }
    links.requireTargets(latest);
    if (!counters.isEmpty() || !orphaned.isEmpty()) {
      new CounterPlanner(store, latest, buffer, plan).plan(counters, orphaned);
    }
    return plan;
  }

  private boolean livesElsewhere(Change change) {
    Key flat = change.write.key.flat();
    return change.rules.locators != null
        && (buffer.live(flat) != null || buffer.placed(flat) != null);
  }

  /**
   * Reads what blind writes replace, which the buffer could not count in the transaction's size.
   */
  private List<@Nullable Entity> replacedBy(List<Key> keys) {
    if (keys.size() == 1) {
      return store.engine.get(keys);
    }
    List<@Nullable Entity> stored = new ArrayList<>(keys.size());
    long size = 0;
    try (Snapshot state = store.engine.snapshot()) {
      while (stored.size() < keys.size()) {
        List<Key> next =
            keys.subList(stored.size(), Math.min(keys.size(), stored.size() + BLIND_BATCH));
        for (Entity entity : state.getFirst(next, RowBatch.ENOUGH_BYTES)) {
          stored.add(entity);
          if (entity != null) {
            size += Sizes.ofWrite(entity.key(), entity, null);
            Sizes.requireTransactionWithinLimit(size, entity.key());
          }
        }
      }
    }
    return stored;
  }

  private List<Change> mutate(Collection<Write> writes, CommitPlan plan) {
    List<Key> blind = new ArrayList<>();
    for (Write write : writes) {
      if (write.basis == Write.Basis.BLIND) {
        blind.add(write.key);
      }
    }
    List<@Nullable Entity> stored = blind.isEmpty() ? List.of() : replacedBy(blind);
    int nextBlind = 0;
    List<Change> changes = new ArrayList<>(writes.size());
    for (Write write : writes) {
      Entity before = write.before;
      if (write.basis == Write.Basis.BLIND) {
        before = stored.get(nextBlind++);
        plan.mutateOrReplan(write.key, before, write.after);
      } else {
        plan.mutate(
            write.key,
            before,
            write.after,
            write.basis == Write.Basis.NEW ? DUPLICATE : CommitPlan.CHANGED);
      }
      changes.add(new Change(write, before, store.schemas.rules(write.key.kind())));
    }
    return changes;
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plans the locator and unique rows of a session's writes, with no read of its own. */
final class ClaimPlanner {
  private final WriteBuffer buffer;

  /** The stored rows that their holders let go of. */
  private final Map<Key, Entity> released = new HashMap<>();

  /** The last buffered entity that wanted each row. */
  private final Map<Key, Key> wanted = new HashMap<>();

  ClaimPlanner(WriteBuffer buffer) {
    this.buffer = buffer;
  }

  void plan(List<CommitPlanner.Change> changes, CommitPlan plan) {
    Map<Key, Entity> obsolete = new HashMap<>();
    for (CommitPlanner.Change change : changes) {
      Entity before = change.before();
      for (Claim claim : change.rules().claims) {
        if (before != null && !isKept(claim, change)) {
          claim.rowsOf(before).forEach(row -> obsolete.put(row, Claim.row(row, before.key())));
        }
      }
    }
    released.putAll(obsolete);
    for (CommitPlanner.Change change : changes) {
      Entity after = change.write().after;
      for (Claim claim : change.rules().claims) {
        if (after != null && !isKept(claim, change)) {
          for (Key row : claim.rowsOf(after)) {
            obsolete.remove(row);
            take(claim, row, after, plan);
          }
          if (claim instanceof Locators locators) {
            requireOnePlace(locators, after, plan);
          }
        }
      }
    }
    obsolete.forEach(
        (key, row) ->
            plan.mutate(
                key,
                row,
                null,
                missing ->
                    new CorruptionException(
                        missing + " does not lead to " + Claim.holder(row) + "; restore a backup",
                        Claim.holder(row),
                        null)));
  }

  private static boolean isKept(Claim claim, CommitPlanner.Change change) {
    Entity before = change.before();
    Entity after = change.write().after;
    return before != null && after != null && claim.isKept(before, after);
  }

  private void take(Claim claim, Key row, Entity entity, CommitPlan plan) {
    Key rivalKey = wanted.get(row);
    Entity rival = rivalKey == null || rivalKey.equals(entity.key()) ? null : buffer.live(rivalKey);
    if (rival != null && claim.rowsOf(rival).contains(row)) {
      plan.refuse(claim.taken(entity));
    } else {
      wanted.put(row, entity.key());
      plan.mutate(row, released.get(row), Claim.row(row, entity.key()), key -> claim.taken(entity));
    }
  }

  /** A root has no locator, so a new root must find none, and a new child must find no root. */
  private void requireOnePlace(Locators locators, Entity entity, CommitPlan plan) {
    Key flat = entity.key().flat();
    boolean isRoot = entity.key().parent() == null;
    Key other = isRoot ? locators.rowKey(flat) : flat;
    if ((isRoot ? buffer.placed(flat) : buffer.live(flat)) != null) {
      plan.refuse(locators.taken(entity));
    } else if (!released.containsKey(other) && buffer.get(other) == null) {
      plan.mutate(other, null, null, key -> locators.taken(entity));
    }
  }
}

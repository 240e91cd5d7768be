package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Writes or removes the claim rows of stored entities. The caller keeps other commits out. */
final class ClaimBackfill {

  private final Engine engine;

  ClaimBackfill(Engine engine) {
    this.engine = engine;
  }

  /** Gives every entity of a kind its rows, or names an entity that cannot have them. */
  void fill(String kind, Claim claim) {
    // A crash may have left rows of an earlier attempt.
    purge(claim);
    forEachPage(kind, page -> commit(claimAll(page, claim)));
  }

  void purge(Claim claim) {
    forEachPage(
        claim.rowKind(),
        page -> {
          CommitPlan plan = new CommitPlan();
          page.forEach(row -> plan.mutateOrReplan(row.key(), row, null));
          commit(plan);
        });
  }

  private CommitPlan claimAll(List<Entity> page, Claim claim) {
    CommitPlan plan = new CommitPlan();
    Set<Key> wanted = new HashSet<>();
    for (Entity entity : page) {
      for (Key row : claim.rowsOf(entity)) {
        if (!wanted.add(row)) {
          throw claim.taken(entity);
        }
        plan.mutate(row, null, Claim.row(row, entity.key()), key -> claim.taken(entity));
        if (claim instanceof Locators) {
          plan.mutate(entity.key().flat(), null, null, key -> claim.taken(entity));
        }
      }
    }
    return plan;
  }

  private void commit(CommitPlan plan) {
    if (!plan.commit(engine)) {
      throw new ConflictException("The data changed while a constraint was being added", null);
    }
  }

  private void forEachPage(String kind, Consumer<List<Entity>> action) {
    try (Snapshot stored = engine.snapshot()) {
      stored.forEachPage(kind, action);
    }
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.rows.Sizes;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.spi.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One batch for the engine, and what it means when a part of it does not hold. */
final class CommitPlan {
  /** Makes the error for a condition that the given key breaks. */
  interface Failure {
    DatastoreException at(Key key);
  }

  /** Hears how an attempt to commit the plan went. */
  interface Observer {
    void applied();

    /** Nothing was applied, since a value that only the planner read had changed. */
    void lostRaceFor(Key key);

    /** The engine threw, and may have applied the plan. */
    void failed();
  }

  static final Failure CHANGED =
      key ->
          new ConflictException(
              key + " was changed or removed since it was read; read it again and retry", key);

  /** For values that the planner read on its own: if one has changed, the plan is merely stale. */
  private static final Failure REPLAN = key -> CHANGED.at(key);

  /** A conflict names so many keys at most, the later ones in suppressed exceptions. */
  private static final int MOST_REPORTED = 1000;

  private final List<Precondition> preconditions = new ArrayList<>();
  private final List<Mutation> mutations = new ArrayList<>();

  /** Each of the above with its failure, in the order in which failures are reported. */
  private final List<Condition> conditions = new ArrayList<>();

  private @Nullable DatastoreException refusal;
  private @Nullable Observer observer;

  private record Condition(@Nullable Precondition precondition, Failure failure) {}

  void mutate(Key key, @Nullable Entity before, @Nullable Entity after, Failure failure) {
    if (after != null && after != before) {
      Sizes.requireWithinLimits(after);
    }
    mutations.add(new Mutation(key, before, after));
    conditions.add(new Condition(null, failure));
  }

  void mutateOrReplan(Key key, @Nullable Entity before, @Nullable Entity after) {
    mutate(key, before, after, REPLAN);
  }

  void require(Precondition precondition, Failure failure) {
    preconditions.add(precondition);
    conditions.add(new Condition(precondition, failure));
  }

  void requireOrReplan(Precondition precondition) {
    require(precondition, REPLAN);
  }

  /** Dooms the plan. A broken condition is reported first, since it may be the cause. */
  void refuse(DatastoreException reason) {
    if (refusal == null) {
      refusal = reason;
    }
  }

  boolean writes() {
    return mutations.stream().anyMatch(Mutation::writes);
  }

  void reportTo(Observer given) {
    observer = given;
  }

  /** Applies the plan, throws why it cannot be, or returns false if it should be made again. */
  boolean commit(Engine engine) {
    if (refusal == null && apply(engine)) {
      return true;
    }
    Key stale = verify(engine);
    if (stale != null && observer != null) {
      observer.lostRaceFor(stale);
    }
    return false;
  }

  private boolean apply(Engine engine) {
    try {
      boolean applied = engine.commit(preconditions, mutations);
      if (applied && observer != null) {
        observer.applied();
      }
      return applied;
    } catch (RuntimeException e) {
      if (observer != null) {
        observer.failed();
      }
      throw e;
    }
  }

  /**
   * Throws the first failure in the latest state, unless the plan is stale and so proves nothing.
   *
   * @return the key that makes the plan stale, or null
   */
  @Nullable Key verify(Engine engine) {
    DatastoreException first = null;
    Set<Key> reported = new HashSet<>();
    try (Snapshot state = engine.snapshot()) {
      List<Key> keys = new ArrayList<>(mutations.size());
      mutations.forEach(mutation -> keys.add(mutation.key()));
      List<@Nullable Entity> stored = state.get(keys);
      int next = 0;
      for (Condition condition : conditions) {
        Key violation;
        if (condition.precondition != null) {
          violation = condition.precondition.violationIn(state);
        } else {
          violation =
              Objects.equals(mutations.get(next).before(), stored.get(next))
                  ? null
                  : keys.get(next);
          next++;
        }
        if (violation != null && condition.failure == REPLAN) {
          return violation;
        } else if (violation != null && first == null) {
          first = condition.failure.at(violation);
          reported.add(violation);
        } else if (violation != null
            && first instanceof ConflictException
            && condition.failure == CHANGED
            && reported.size() < MOST_REPORTED
            && reported.add(violation)) {
          first.addSuppressed(CHANGED.at(violation));
        }
      }
    }
    first = first == null ? refusal : first;
    if (first != null) {
      throw first;
    }
    return null;
  }
}

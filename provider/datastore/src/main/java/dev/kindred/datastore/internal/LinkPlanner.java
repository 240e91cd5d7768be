package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.rows.RowSource;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the conditions that leave no reference dangling and no child stranded. */
final class LinkPlanner {
  private final WriteBuffer buffer;
  private final Schemas schemas;
  private final CommitPlan plan;

  /** Each newly referred key, with one of its referrers. */
  private final Map<Key, Link> targets = new LinkedHashMap<>();

  private record Link(Key referrer, String property) {
    DatastoreException broken(String why) {
      return new ConstraintViolationException(
          "The reference " + property + " of " + referrer + " " + why, referrer);
    }
  }

  LinkPlanner(WriteBuffer buffer, Schemas schemas, CommitPlan plan) {
    this.buffer = buffer;
    this.schemas = schemas;
    this.plan = plan;
  }

  /** Handles an entity that is added or changed. */
  void written(CommitPlanner.Change change, Entity after) {
    Entity before = change.before();
    Key owner = after.key().parent();
    if (before == null && owner != null && change.rules().ownerKinds.contains(owner.kind())) {
      requireOwner(owner, after.key());
    }
    if (change.write().movedAway) {
      requireNoneLeftBelow(after.key());
    }
    referTo(change.rules().references, before, after);
  }

  /** Notes the targets that some properties of an entity have gained. */
  void referTo(List<String> properties, @Nullable Entity before, Entity after) {
    for (String property : properties) {
      Object now = after.get(property);
      Object was = before == null ? null : before.get(property);
      if (now != null && !now.equals(was)) {
        Set<?> known = was == null ? Set.of() : new HashSet<>(elements(was));
        for (Object target : elements(now)) {
          if (target != null && !known.contains(target)) {
            refer(new Link(after.key(), property), target);
          }
        }
      }
    }
  }

  static List<?> elements(Object value) {
    return value instanceof List<?> list ? list : List.of(value);
  }

  private void requireOwner(Key owner, Key child) {
    CommitPlan.Failure failure =
        key ->
            new ConstraintViolationException(
                "The owner of " + child + " does not exist; it may have been removed or moved",
                child);
    Write write = buffer.get(owner);
    if (write == null) {
      plan.require(new Precondition.Exists(owner), failure);
    } else if (write.after == null) {
      plan.refuse(failure.at(owner));
    }
  }

  private void refer(Link link, Object target) {
    if (!(target instanceof Key key)) {
      plan.refuse(link.broken("must hold keys, not a " + ValueType.of(target)));
    } else if (!key.namespace().equals(link.referrer.namespace())) {
      plan.refuse(link.broken("leads to " + key + ", in another namespace"));
    } else if (key.parent() != null && schemas.rules(key.kind()).locators != null) {
      plan.refuse(link.broken("must hold the flat key " + key.flat() + ", not " + key));
    } else {
      targets.putIfAbsent(key, link);
    }
  }

  /** Looks up all new targets in one batch. */
  void requireTargets(KeyReader latest) {
    if (targets.isEmpty()) {
      return;
    }
    Iterator<@Nullable Entity> found = latest.locate(new ArrayList<>(targets.keySet())).iterator();
    targets.forEach(
        (reference, link) -> {
          Entity target = found.next();
          if (target == null) {
            plan.refuse(link.broken("leads to " + reference + ", which does not exist"));
          } else if (buffer.get(target.key()) == null) {
            plan.requireOrReplan(new Precondition.Exists(target.key()));
          }
        });
  }

  /** Handles a key whose entity is removed or moved. */
  void vacated(CommitPlanner.Change change) {
    Key owner = change.write().key;
    if (change.write().movedAway) {
      requireNoneLeftBelow(owner);
    }
    for (String kind : change.rules().childKinds) {
      requireNone(
          Scan.children(owner, kind),
          child ->
              new ConstraintViolationException(
                  owner
                      + " cannot be removed while it owns "
                      + child
                      + "; remove or move that first",
                  owner));
    }
  }

  private void requireNoneLeftBelow(Key moved) {
    plan.require(
        new Precondition.NoneExcept(Scan.descendants(moved), buffer.keys()),
        gained ->
            new ConflictException(
                moved + " gained " + gained + " while it was being moved; retry", moved));
  }

  /** Handles an entity that exists nowhere after the commit. */
  void removed(CommitPlanner.Change change, Key identity) {
    Key key = change.write().key;
    for (Index index : change.rules().referrers) {
      requireNone(
          Scan.index(identity.namespace(), index, List.of(identity), Range.ALL),
          referrer ->
              new ConstraintViolationException(
                  key
                      + " cannot be removed while "
                      + index.columns().get(0)
                      + " of "
                      + referrer
                      + " refers to it",
                  key));
    }
  }

  /** Requires a scan to be empty once the buffer is applied. */
  private void requireNone(Scan scan, CommitPlan.Failure failure) {
    plan.require(new Precondition.NoneExcept(scan, buffer.keys()), failure);
    try (RowSource buffered = buffer.scan(scan)) {
      Row row = buffered.next();
      if (row != null) {
        plan.refuse(failure.at(row.key()));
      }
    }
  }
}

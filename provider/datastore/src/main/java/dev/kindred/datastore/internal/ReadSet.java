package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.rows.Row;
import dev.kindred.datastore.spi.Precondition;
import dev.kindred.datastore.spi.Snapshot;
import dev.kindred.datastore.store.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a session has read, and the preconditions that its isolation makes of that. */
final class ReadSet {
  private final Isolation isolation;
  private final Map<Key, @Nullable Entity> entities = new HashMap<>();
  private final List<Entity> earlier = new ArrayList<>();
  private final List<Extent> extents = new ArrayList<>();

  /** How far a scan was read. */
  static final class Extent {
    private final Scan scan;
    private byte @Nullable [] last;
    private boolean exhausted;

    private Extent(Scan scan) {
      this.scan = scan;
    }

    void reach(@Nullable Row row) {
      exhausted = row == null;
      last = row == null ? null : row.position();
    }
  }

  ReadSet(Isolation isolation) {
    this.isolation = isolation;
  }

  /** The first read of a key counts, since later writes may rest on it. */
  void read(Key key, @Nullable Entity entity) {
    if (!entities.containsKey(key)) {
      entities.put(key, entity);
    }
  }

  /** Notes an entity that was read before the snapshot, and so may differ from what that has. */
  void readEarlier(Entity entity) {
    earlier.add(entity);
  }

  /** Notes an entity that a scan gave. With a snapshot, the scan's extent already covers it. */
  void scanned(Entity entity) {
    if (isolation == Isolation.READ_COMMITTED) {
      read(entity.key(), entity);
    }
  }

  /** Returns the record of a new scan, or null if this isolation does not check scans. */
  @Nullable Extent open(Scan scan) {
    if (isolation == Isolation.READ_COMMITTED) {
      return null;
    }
    Extent extent = new Extent(scan);
    extents.add(extent);
    return extent;
  }

  boolean has(Key key) {
    return entities.containsKey(key);
  }

  @Nullable Entity get(Key key) {
    return entities.get(key);
  }

  /** Requires that what was read from a snapshot is still so. */
  void plan(Snapshot snapshot, Set<Key> written, CommitPlan plan) {
    entities.forEach((key, entity) -> plan.mutate(key, entity, entity, CommitPlan.CHANGED));
    earlier.forEach(entity -> plan.mutate(entity.key(), entity, entity, CommitPlan.CHANGED));
    for (Extent extent : extents) {
      if (extent.exhausted || extent.last != null) {
        plan.require(
            new Precondition.Unchanged(snapshot, extent.scan, extent.last),
            key ->
                new ConflictException(
                    key + " changed in a range that this transaction read; retry it", key));
      }
    }
    if (isolation == Isolation.ENTITY_GROUP) {
      for (Key root : groups(written)) {
        plan.require(
            new Precondition.Unchanged(snapshot, Scan.descendants(root), null),
            key ->
                new ConflictException(
                    key + " changed in an entity group that this transaction touched; retry it",
                    key));
      }
    }
  }

  private Set<Key> groups(Set<Key> written) {
    Set<Key> roots = new HashSet<>();
    written.forEach(key -> roots.add(key.root()));
    entities.keySet().forEach(key -> roots.add(key.root()));
    for (Extent extent : extents) {
      Key ancestor =
          extent.scan.source() instanceof Scan.OfChildren children
              ? children.parent()
              : extent.scan.ancestor();
      if (ancestor != null) {
        roots.add(ancestor.root());
      }
    }
    return roots;
  }
}

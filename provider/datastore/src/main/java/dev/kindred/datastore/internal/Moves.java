package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Tells where entities are now, for callers that still hold their keys from before a move. */
final class Moves {
  private final Session session;
  private final WriteBuffer buffer;
  private final SharedStore store;

  /**
   * Where the session moved each key. A target is never a source at the same time, so chains end.
   */
  private final Map<Key, Key> forwarded = new HashMap<>();

  Moves(Session session, WriteBuffer buffer, SharedStore store) {
    this.session = session;
    this.buffer = buffer;
    this.store = store;
  }

  void record(Key from, Key to) {
    forwarded.put(from, to);
  }

  /** Notes that a key has an entity of its own again. */
  void forget(Key key) {
    forwarded.remove(key);
  }

  /**
   * Returns an entity's key after moves of its ancestors. If the entity itself was moved, the
   * caller is stale.
   */
  Key current(Key key) {
    Key parent = key.parent();
    if (parent == null) {
      return key;
    }
    Key now = whereIs(key);
    Key parentNow = now.parent();
    return now == key || parentNow == null || !parentNow.flat().equals(parent.flat()) ? key : now;
  }

  /** Returns a new key with its parent's part brought up to date. */
  Key underCurrentParent(Key key) {
    Key parent = key.parent();
    return parent == null ? key : key.withParent(whereIs(parent));
  }

  /** Returns the key itself if its entity has not moved, or is removed. */
  private Key whereIs(Key key) {
    Key now = key;
    Locators locators = store.schemas.rules(key.kind()).locators;
    if (locators != null && buffer.get(key) == null && store.engine.get(key) == null) {
      Entity locator = store.engine.get(locators.rowKey(key));
      if (locator != null) {
        now = Claim.holder(locator);
      } else if (buffer.get(key.flat()) != null || store.engine.get(key.flat()) != null) {
        now = key.flat();
      } else {
        // Not written yet, as when a child comes before its owner.
        now = underCurrentParent(key);
      }
    }
    for (Key next = forwarded.get(now); next != null; next = forwarded.get(now)) {
      now = next;
    }
    Write write = buffer.get(now);
    return write != null && write.after == null ? key : now;
  }

  /** Pairs an entity and each of its descendants with what it becomes in a move. */
  Map<Entity, Entity> subtree(Entity before, Entity after) {
    Key from = before.key();
    if (after.key().startsWith(from)) {
      throw new ConstraintViolationException(from + " cannot move below itself", from);
    }
    Map<Entity, Entity> moved = new LinkedHashMap<>(Map.of(before, after));
    try (ReadView view = session.view();
        Rows rows = view.scan(Scan.descendants(from).within(Range.ALL.from(from, false)))) {
      while (rows.next()) {
        moved.put(rows.entity(), rows.entity().withKey(rows.key().rebase(from, after.key())));
      }
    }
    for (Entity entity : moved.keySet()) {
      KindSchema schema = store.schemas.rules(entity.key().kind()).schema;
      if (!schema.locators() && !schema.counters().isEmpty()) {
        throw new ConstraintViolationException(
            entity.key()
                + " cannot move, since its counters are tied to its whole key; give it a plain id",
            entity.key());
      }
    }
    return moved;
  }
}

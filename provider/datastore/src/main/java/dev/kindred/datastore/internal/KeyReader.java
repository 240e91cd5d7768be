package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.spi.EntityReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads by key and by locator, from committed entities with a session's writes laid over them. */
final class KeyReader {
  private final EntityReader committed;
  private final WriteBuffer buffer;
  private final Schemas schemas;
  private final @Nullable ReadSet reads;

  KeyReader(EntityReader committed, WriteBuffer buffer, Schemas schemas, @Nullable ReadSet reads) {
    this.committed = committed;
    this.buffer = buffer;
    this.schemas = schemas;
    this.reads = reads;
  }

  boolean readsFrom(EntityReader source) {
    return committed == source;
  }

  @Nullable Entity get(Key key) {
    Write write = buffer.get(key);
    return write != null ? write.after : noted(key, committed.get(key));
  }

  List<@Nullable Entity> get(List<Key> keys) {
    List<@Nullable Entity> stored = committed.get(keys);
    if (buffer.isEmpty() && reads == null) {
      return stored;
    }
    List<@Nullable Entity> entities = new ArrayList<>(keys.size());
    for (Key key : keys) {
      Write write = buffer.get(key);
      entities.add(write != null ? write.after : noted(key, stored.get(entities.size())));
    }
    return entities;
  }

  @Nullable Entity locate(Key reference) {
    Locators locators = schemas.rules(reference.kind()).locators;
    if (locators == null) {
      return get(reference);
    }
    Key flat = reference.flat();
    Entity found = buffer.placed(flat);
    if (found == null) {
      found = get(flat);
    }
    if (found == null) {
      Entity locator = get(locators.rowKey(flat));
      found = locator == null ? null : get(Claim.holder(locator));
    }
    // A miss may come of a move between those reads, which a batch cannot be fooled by.
    return found != null ? found : locate(List.of(reference)).get(0);
  }

  List<@Nullable Entity> locate(List<Key> references) {
    List<Key> keys = new ArrayList<>(2 * references.size());
    for (Key reference : references) {
      Locators locators = schemas.rules(reference.kind()).locators;
      keys.add(locators == null ? reference : reference.flat());
      keys.add(locators == null ? reference : locators.rowKey(reference));
    }
    List<@Nullable Entity> found;
    do {
      found = follow(keys, get(keys));
    } while (found == null);
    return found;
  }

  /**
   * Resolves pairs of a direct key and a locator key, which are the same key if the kind has no
   * locators. Returns null if an entity moved after its locator was read.
   */
  private @Nullable List<@Nullable Entity> follow(List<Key> keys, List<@Nullable Entity> pairs) {
    List<@Nullable Entity> found = new ArrayList<>(keys.size() / 2);
    List<Integer> pending = new ArrayList<>();
    List<Key> holders = new ArrayList<>();
    for (int i = 0; i < keys.size(); i += 2) {
      Entity entity = pairs.get(i);
      if (entity == null && keys.get(i) != keys.get(i + 1)) {
        entity = buffer.placed(keys.get(i));
        Entity locator = pairs.get(i + 1);
        if (entity == null && locator != null) {
          pending.add(i);
          holders.add(Claim.holder(locator));
        }
      }
      found.add(entity);
    }
    List<@Nullable Entity> held = holders.isEmpty() ? List.of() : get(holders);
    for (int i = 0; i < held.size(); i++) {
      if (held.get(i) == null && buffer.get(holders.get(i)) == null) {
        requireMoved(keys.get(pending.get(i) + 1), holders.get(i));
        return null;
      }
      found.set(pending.get(i) / 2, held.get(i));
    }
    return found;
  }

  private void requireMoved(Key locatorKey, Key holder) {
    List<@Nullable Entity> both = committed.get(List.of(locatorKey, holder));
    Entity locator = both.get(0);
    if (locator != null && Claim.holder(locator).equals(holder) && both.get(1) == null) {
      throw new CorruptionException(
          "A locator leads to " + holder + ", which does not exist; restore a backup",
          holder,
          null);
    }
  }

  private @Nullable Entity noted(Key key, @Nullable Entity entity) {
    if (reads != null) {
      reads.read(key, entity);
    }
    return entity;
  }
}

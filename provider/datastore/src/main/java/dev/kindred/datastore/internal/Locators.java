package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import java.util.List;

/** The rows that lead from a kind and id to a key with a parent. A root is found by its own key. */
final class Locators implements Claim {
  private final String rowKind;

  Locators(String kind) {
    this.rowKind = SystemKinds.locators(kind);
  }

  Key rowKey(Key key) {
    return (key.hasName() ? Key.of(rowKind, key.name()) : Key.of(rowKind, key.id()))
        .inNamespace(key.namespace());
  }

  @Override
  public String rowKind() {
    return rowKind;
  }

  @Override
  public List<Key> rowsOf(Entity entity) {
    return entity.key().parent() == null ? List.of() : List.of(rowKey(entity.key()));
  }

  @Override
  public boolean isKept(Entity before, Entity after) {
    return true;
  }

  @Override
  public DatastoreException taken(Entity entity) {
    Key key = entity.key();
    return new DuplicateKeyException(
        "The id of "
            + key
            + " is already used by an entity of kind "
            + key.kind()
            + ", whose ids are unique across owners",
        key);
  }
}

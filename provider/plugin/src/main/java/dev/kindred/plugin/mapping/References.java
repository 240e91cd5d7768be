package dev.kindred.plugin.mapping;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies the entities that a value holds, while it is made from stored properties. */
public interface References {
  /** Returns the object that a reference names, or null if it is gone. */
  @Nullable Object member(RelationField field, Key reference);

  /** Returns the value of a relation that an embedded object has. */
  default @Nullable Object valueOf(RelationField field, Entity holder) {
    if (field.many()) {
      return field.container().make(List.of(), List.of());
    }
    List<Key> named = field.namedBy(holder);
    return named == null || named.isEmpty() ? null : member(field, named.get(0));
  }
}

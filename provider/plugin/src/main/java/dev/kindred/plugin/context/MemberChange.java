package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the members of one relation field differ from the stored ones.
 *
 * @param members all of them in order, or null if the collection was appended to but not loaded
 * @param firstPosition the place in the list of the first of the members, or else of those added
 */
record MemberChange(
    ManagedObject holder,
    RelationField field,
    @Nullable List<Key> members,
    List<Key> added,
    List<Key> removed,
    long firstPosition) {

  /** Compares two states of a field, and returns null if they would be stored alike. */
  static @Nullable MemberChange between(
      ManagedObject holder, RelationField field, List<Key> stored, List<Key> members) {
    if (stored.equals(members)) {
      return null;
    }
    List<Key> added = without(members, stored);
    List<Key> removed = without(stored, members);
    boolean reordered = field.indexed() || stored.size() != members.size();
    return added.isEmpty() && removed.isEmpty() && !reordered
        ? null
        : new MemberChange(holder, field, members, added, removed, 0);
  }

  private static List<Key> without(List<Key> keys, List<Key> excluded) {
    if (keys.isEmpty() || excluded.isEmpty()) {
      return keys;
    }
    Set<Key> remaining = new LinkedHashSet<>(keys);
    excluded.forEach(remaining::remove);
    return List.copyOf(remaining);
  }
}

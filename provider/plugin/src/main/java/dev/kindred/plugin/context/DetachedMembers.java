package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets a detached collection that removes orphans know its stored members. A merge then removes
 * those that the application took out, and not those that another transaction has added since.
 */
public final class DetachedMembers {
  private DetachedMembers() {}

  /**
   * Gives the collections of an object that is being detached their stored members.
   *
   * @param known false after a rollback, which leaves it open what is stored
   */
  @SuppressWarnings("unchecked") // The baseline of a relation is a list of keys.
  public static void remember(ManagedObject object, boolean known) {
    for (RelationField field : object.mapping().relations()) {
      if (field.removesOrphans()
          && field.within() == null
          && !field.isMap()
          && LazyMembers.canHold(field)
          && object.baseline(field) instanceof List<?> stored) {
        Object value = field.get(object.instance());
        if (!(value instanceof LazyCollection)
            && (value instanceof List || value != null && field.type() == Set.class)) {
          value = LazyMembers.around(object, field, value);
          field.set(object.instance(), value);
        }
        if (value instanceof LazyCollection lazy) {
          lazy.members().detachedWith = known && !object.isUnsaved() ? (List<Key>) stored : null;
        }
      }
    }
  }

  /**
   * Returns the members of a merged collection, followed by those of its target that it never knew.
   */
  static Object withLaterOnes(
      RelationField field, @Nullable Object detached, Object merged, ManagedObject target) {
    if (!(detached instanceof LazyCollection lazy)
        || lazy.members().detachedWith == null
        || detached == target.read(field)) {
      return merged;
    }
    Set<@Nullable Key> seen = new HashSet<>(lazy.members().detachedWith);
    List<@Nullable Object> members = new ArrayList<>(Container.values(merged));
    members.stream()
        .filter(Objects::nonNull)
        .forEach(member -> seen.add(ManagedObject.referenceOf(field.target(), member)));
    for (Object member : Cascades.members(field, target.read(field))) {
      ManagedObject stored = member == null ? null : ManagedObject.of(member);
      if (stored != null && !stored.isUnsaved() && !seen.contains(stored.reference())) {
        members.add(member);
      }
    }
    return field.container().make(List.of(), members);
  }
}

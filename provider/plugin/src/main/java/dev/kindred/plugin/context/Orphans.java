package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Removes the members that have left a relation which removes orphans, unless another holder took
 * them.
 */
final class Orphans {
  private final UnitOfWork work;
  private final List<MemberChange> changes;
  private @Nullable Set<Key> adopted;
  private boolean removed;

  Orphans(UnitOfWork work, List<MemberChange> changes) {
    this.work = work;
    this.changes = changes;
  }

  /**
   * Notes what a new object holds, since the store cannot tell what leaves it before the first
   * flush.
   */
  static void noteFirstMembers(ManagedObject object) {
    for (RelationField field : object.mapping().relations()) {
      if (field.removesOrphans()) {
        object.firstMembers = object.firstMembers == null ? new HashMap<>(4) : object.firstMembers;
        object.firstMembers.put(
            field, Cascades.membersInMemory(field, field.get(object.instance())).toArray());
        object.setBaseline(field, List.of());
      }
    }
  }

  /**
   * Removes the orphans of the changes and of some new objects, and tells whether there were any.
   */
  boolean remove(List<PendingWrite> writes) {
    for (int i = 0; i < writes.size(); i++) {
      ManagedObject holder = writes.get(i).object;
      Map<RelationField, @Nullable Object[]> first = holder.firstMembers;
      holder.firstMembers = null;
      if (first != null) {
        first.forEach((field, members) -> removeDropped(holder, field, members));
      }
    }
    for (MemberChange change : changes) {
      RelationField field = change.field();
      for (Key key : field.removesOrphans() ? change.removed() : List.<Key>of()) {
        ManagedObject member = isAdopted(key) ? null : work.loader().find(field.target(), key);
        if (member != null && isOrphan(member, field, change.holder())) {
          remove(member);
        }
      }
    }
    return removed;
  }

  private void removeDropped(ManagedObject holder, RelationField field, @Nullable Object[] first) {
    Iterator<?> present = Cascades.membersInMemory(field, field.get(holder.instance())).iterator();
    for (Object instance : first) {
      ManagedObject member =
          present.hasNext() && present.next() == instance || instance == null
              ? null
              : work.managed(instance);
      if (member != null
          && member.isUnsaved()
          && !isAdopted(member.reference())
          && !work.cascades().pointsElsewhere(member, field, holder)) {
        remove(member);
      }
    }
  }

  private void remove(ManagedObject member) {
    removed |= !member.isRemoved();
    work.cascades().remove(member);
  }

  private boolean isAdopted(Key member) {
    if (adopted == null) {
      adopted =
          changes.stream()
              .filter(
                  change ->
                      change.field().removesOrphans()
                          || change.field().storage() == RelationField.Storage.CHILDREN)
              .flatMap(change -> change.added().stream())
              .collect(Collectors.toSet());
    }
    return adopted.contains(member);
  }

  private boolean isOrphan(ManagedObject member, RelationField field, ManagedObject holder) {
    if (field.storage() == RelationField.Storage.CHILDREN && field.holder()) {
      return Ownerships.isStoredUnder(member, holder, field);
    }
    return !work.cascades().pointsElsewhere(member, field, holder);
  }
}

package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Takes removed objects out of the other sides of their relations in memory, as JDO requires. */
record RemovedMembers(UnitOfWork work, OppositeSides sides) {
  /** Tells whether a flush deletes an object that has a relation with two sides. */
  static boolean areAmong(List<PendingWrite> writes) {
    for (PendingWrite write : writes) {
      if (isBeingDeleted(write.object)
          && write.object.mapping().relations().stream()
              .anyMatch(field -> field.opposite() != null)) {
        return true;
      }
    }
    return false;
  }

  /** Sides that are not in memory leave such members out when they load. */
  void takeOut() {
    for (ManagedObject holder : work.objects()) {
      if (!holder.isConnected() || holder.isRemoved() || holder.isHollow()) {
        continue;
      }
      for (RelationField field : holder.mapping().relations()) {
        if (field.opposite() != null
            && !field.isId()
            && (field.many() || !field.required())
            && holder.isFieldLoaded(field.number())
            && !CurrentMembers.isUnloaded(holder, field)) {
          takeOut(holder, field);
        }
      }
    }
  }

  private void takeOut(ManagedObject holder, RelationField field) {
    Set<?> stored = null;
    for (Object instance : new ArrayList<>(Cascades.members(field, field.get(holder.instance())))) {
      ManagedObject member = instance == null ? null : work.managed(instance);
      if (member == null || !isBeingDeleted(member)) {
        continue;
      } else if (stored == null && field.many() && holder.baseline(field) instanceof List<?> keys) {
        stored = Set.copyOf(keys);
      }
      if (stored != null && !stored.contains(member.reference())) {
        throw work.failures()
            .create(
                Problem.MISUSE,
                "%s was both added to %s of %s and deleted. Do only one of the two."
                    .formatted(member, field, holder),
                null,
                instance);
      }
      sides.unlink(holder, field, member);
    }
  }

  private static boolean isBeingDeleted(ManagedObject object) {
    return object.isRemoved() && object.stored() != null;
  }
}

package dev.kindred.jdo;

import dev.kindred.plugin.context.Cascades;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The new objects that are persistent only because another one reaches them. One that nothing
 * reaches any more at its first flush becomes transient again.
 */
final class ProvisionalObjects {
  /** Each of them, with the object that it was reached from. */
  private Map<ManagedObject, ManagedObject> holders = Map.of();

  void add(ManagedObject object, ManagedObject holder) {
    holders = holders.isEmpty() ? new HashMap<>() : holders;
    holders.put(object, holder);
  }

  /** Hears of an object that the application has persisted itself. */
  void confirm(ManagedObject object) {
    if (!holders.isEmpty()) {
      holders.remove(object);
    }
  }

  /** Only an object that has changed since the last flush can reach a new one. */
  void dropUnreachable(Supplier<Collection<ManagedObject>> changed) {
    Map<ManagedObject, ManagedObject> unreached = holders;
    if (unreached.isEmpty()) {
      return;
    }
    holders = Map.of();
    Map<ManagedObject, List<ManagedObject>> joining = joining(unreached);
    Deque<ManagedObject> queue = new ArrayDeque<>(changed.get());
    queue.addAll(joining.keySet());
    queue.removeIf(unreached::containsKey);
    for (ManagedObject object = queue.poll(); object != null; object = queue.poll()) {
      if (!object.isConnected() || object.isRemoved()) {
        continue;
      }
      for (ManagedObject joiner : joining.getOrDefault(object, List.of())) {
        if (unreached.remove(joiner) != null) {
          queue.add(joiner);
        }
      }
      for (RelationField field : object.mapping().relations()) {
        for (Object member : Cascades.membersInMemory(field, field.get(object.instance()))) {
          ManagedObject reached = member == null ? null : ManagedObject.of(member);
          if (reached != null && unreached.remove(reached) != null) {
            queue.add(reached);
          }
        }
      }
    }
    unreached.keySet().stream()
        .filter(object -> object.isConnected() && object.isUnsaved() && !object.isRemoved())
        .forEach(ManagedObject::disconnect);
  }

  /** Returns those whose own side names another holder, to which the flush will add them. */
  private static Map<ManagedObject, List<ManagedObject>> joining(
      Map<ManagedObject, ManagedObject> firstHolders) {
    Map<ManagedObject, List<ManagedObject>> byHolder = new HashMap<>();
    firstHolders.forEach(
        (object, first) -> {
          for (RelationField field : object.mapping().relations()) {
            if (field.opposite() != null && object.isConnected()) {
              for (Object other : Cascades.membersInMemory(field, field.get(object.instance()))) {
                ManagedObject holder = other == null ? null : ManagedObject.of(other);
                if (holder != null && holder != first) {
                  byHolder.computeIfAbsent(holder, unused -> new ArrayList<>()).add(object);
                }
              }
            }
          }
        });
    return byHolder;
  }
}

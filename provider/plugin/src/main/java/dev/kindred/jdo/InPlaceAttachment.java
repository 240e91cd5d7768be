package dev.kindred.jdo;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.context.Cascades;
import dev.kindred.plugin.context.DetachedState;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.Merger;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.jdo.JDOUserException;
import org.datanucleus.enhancement.Persistable;

/**
 * Attaches detached objects themselves, as {@code CopyOnAttach = false} asks. Each hands its state
 * to a stand-in, becomes the managed object, and has the stand-in merged into it.
 */
record InPlaceAttachment(UnitOfWork work) {
  void attach(Object root) {
    Map<Key, Object> graph = detachedFrom(root);
    Map<Object, Object> standIns = new IdentityHashMap<>();
    graph.forEach(
        (reference, instance) -> {
          EntityMapping mapping = work.mappingOf(instance.getClass());
          standIns.put(instance, handOver(instance, mapping.newInstance(null)));
          DetachedState.assign(instance, null);
          work.loader().adoptHollow(mapping, reference, instance);
        });
    try {
      work.wholly(
          () ->
              graph.values().stream()
                  .map(each -> new Merger(work).merge(requireNonNull(standIns.get(each))))
                  .toList());
    } catch (RuntimeException e) {
      // The application still needs its changes, to settle a conflict.
      standIns.forEach(this::detachAgain);
      throw e;
    }
  }

  private void detachAgain(Object instance, Object standIn) {
    ManagedObject object = work.managed(instance);
    if (object != null) {
      object.disconnect();
    }
    handOver(standIn, instance);
  }

  /** Returns the detached objects that one reaches, also through new ones. */
  private Map<Key, Object> detachedFrom(Object root) {
    Map<Key, Object> graph = new LinkedHashMap<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> queue = new ArrayDeque<>(List.of(root));
    for (Object next = queue.poll(); next != null; next = queue.poll()) {
      if (!seen.add(next)) {
        continue;
      }
      EntityMapping mapping = work.mappingOf(next.getClass());
      if (DetachedState.of(next) != null) {
        Key reference = requireNonNull(work.referenceOf(mapping, next));
        if (work.known(reference) != null || graph.put(reference, next) != null) {
          throw new JDOUserException(
              "The manager already has another object for %s. Attach to a new manager, or set CopyOnAttach."
                  .formatted(reference),
              next);
        }
      }
      for (RelationField field : mapping.relations()) {
        Cascades.membersInMemory(field, field.get(next)).stream()
            .filter(member -> field.cascades(Cascade.MERGE))
            .filter(member -> member instanceof Persistable && ManagedObject.of(member) == null)
            .forEach(queue::add);
      }
    }
    return graph;
  }

  private Object handOver(Object from, Object to) {
    for (FieldMapping field : work.mappingOf(from.getClass()).fields()) {
      field.set(to, field.get(from));
    }
    DetachedState.assign(to, DetachedState.of(from));
    return to;
  }
}

package dev.kindred.jdo;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.context.Cascades;
import dev.kindred.plugin.context.DetachedState;
import dev.kindred.plugin.context.Merger;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.jdo.JDOUserException;

/**
 * Attaches detached objects themselves, as {@code CopyOnAttach = false} asks. Each hands its state
 * to a stand-in, becomes the managed object, and has the stand-in merged into it.
 */
record InPlaceAttachment(UnitOfWork work) {
  void attach(Object root) {
    Map<Key, Object> graph = detachedFrom(root);
    List<Object> standIns = graph.values().stream().map(this::standInFor).toList();
    graph.forEach(
        (reference, instance) -> {
          DetachedState.assign(instance, null);
          work.loader().adoptHollow(work.mappingOf(instance.getClass()), reference, instance);
        });
    work.wholly(() -> standIns.stream().map(each -> new Merger(work).merge(each)).toList());
  }

  private Map<Key, Object> detachedFrom(Object root) {
    Map<Key, Object> graph = new LinkedHashMap<>();
    Deque<Object> queue = new ArrayDeque<>(List.of(root));
    for (Object next = queue.poll(); next != null; next = queue.poll()) {
      EntityMapping mapping = work.mappingOf(next.getClass());
      Key reference = requireNonNull(work.referenceOf(mapping, next));
      Object earlier = graph.putIfAbsent(reference, next);
      if (work.known(reference) != null || earlier != null && earlier != next) {
        throw new JDOUserException(
            "The manager already has another object for %s. Attach to a new manager, or set CopyOnAttach."
                .formatted(reference),
            next);
      }
      for (RelationField field : earlier == null ? mapping.relations() : List.<RelationField>of()) {
        Cascades.membersInMemory(field, field.get(next)).stream()
            .filter(member -> member != null && field.cascades(Cascade.MERGE))
            .filter(member -> DetachedState.of(member) != null)
            .forEach(queue::add);
      }
    }
    return graph;
  }

  private Object standInFor(Object instance) {
    EntityMapping mapping = work.mappingOf(instance.getClass());
    Object standIn = mapping.newInstance(null);
    for (FieldMapping field : mapping.fields()) {
      field.set(standIn, field.get(instance));
    }
    DetachedState.assign(standIn, DetachedState.of(instance));
    return standIn;
  }
}

package dev.kindred.jpa.graph;

import dev.kindred.plugin.description.jpa.JpaUnit;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.NamedAttributeNode;
import jakarta.persistence.NamedEntityGraph;
import jakarta.persistence.NamedSubgraph;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.Metamodel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The named entity graphs of one factory. Safe for many threads. */
public final class EntityGraphs {
  private final Metamodel model;
  private final Map<String, RootGraph<?>> named = new ConcurrentSkipListMap<>();

  /** Reads the graphs of a unit. XML overrides an annotation with the same name. */
  public EntityGraphs(Metamodel model, JpaUnit unit) {
    this.model = model;
    for (EntityType<?> entity : model.getEntities()) {
      for (NamedEntityGraph definition :
          unit.annotationsOf(entity.getJavaType()).list(NamedEntityGraph.class)) {
        named.computeIfAbsent(
            definition.name().isEmpty() ? entity.getName() : definition.name(),
            name -> read(name, entity, definition));
      }
    }
  }

  /** Returns an empty graph. */
  public <T> EntityGraph<T> create(Class<T> type) {
    return new RootGraph<>(model, type, null);
  }

  /** Returns a copy of a named graph that may be changed, or null. */
  public @Nullable EntityGraph<?> copyOf(String name) {
    RootGraph<?> graph = named.get(name);
    return graph == null ? null : graph.copy(name);
  }

  /** Returns a named graph. */
  public EntityGraph<?> get(String name) {
    RootGraph<?> graph = named.get(String.valueOf(name));
    if (graph == null) {
      throw new IllegalArgumentException(
          "The unit has no entity graph named " + name + ". It has " + named.keySet() + ".");
    }
    return graph;
  }

  /** Names a copy of a graph. */
  public void add(String name, EntityGraph<?> graph) {
    RootGraph<?> copy = RootGraph.of(graph).copy(name);
    copy.freeze();
    named.put(name, copy);
  }

  /** Returns the graphs of an entity class and of its superclasses. */
  @SuppressWarnings("unchecked") // The filter checks the class.
  public <T> List<EntityGraph<? super T>> applicableTo(Class<T> type) {
    model.entity(type);
    return named.values().stream()
        .filter(graph -> graph.type.getJavaType().isAssignableFrom(type))
        .<EntityGraph<? super T>>map(graph -> (EntityGraph<? super T>) graph)
        .toList();
  }

  /** Returns the graphs of a class and of its subclasses, by name. */
  @SuppressWarnings("unchecked") // The condition checks the class.
  public <E> Map<String, EntityGraph<? extends E>> within(Class<E> type) {
    Map<String, EntityGraph<? extends E>> found = new HashMap<>();
    named.forEach(
        (name, graph) -> {
          if (type.isAssignableFrom(graph.type.getJavaType())) {
            found.put(name, (EntityGraph<? extends E>) graph);
          }
        });
    return found;
  }

  private RootGraph<?> read(String name, EntityType<?> entity, NamedEntityGraph definition) {
    RootGraph<?> graph = new RootGraph<>(model, entity.getJavaType(), name);
    try {
      if (definition.includeAllAttributes()) {
        entity.getAttributes().forEach(attribute -> graph.addAttributeNode(attribute.getName()));
      }
      fill(graph, definition.attributeNodes(), definition, List.of());
      for (NamedSubgraph subclass : definition.subclassSubgraphs()) {
        fill(graph.subclass(subclass.type()), subclass.attributeNodes(), definition, List.of());
      }
    } catch (IllegalArgumentException e) {
      throw new PersistenceException(
          "The entity graph " + name + " of " + entity + " is wrong: " + e.getMessage(), e);
    }
    graph.freeze();
    return graph;
  }

  private static void fill(
      TypeGraph<?> graph,
      NamedAttributeNode[] nodes,
      NamedEntityGraph definition,
      List<String> path) {
    for (NamedAttributeNode node : nodes) {
      graph.addAttributeNode(node.value());
      for (boolean ofKeys : List.of(false, true)) {
        String name = ofKeys ? node.keySubgraph() : node.subgraph();
        for (NamedSubgraph nested : subgraphs(definition, name, path)) {
          fill(
              graph.subgraph(
                  node.value(), nested.type() == void.class ? null : nested.type(), ofKeys),
              nested.attributeNodes(),
              definition,
              Stream.concat(path.stream(), Stream.of(name)).toList());
        }
      }
    }
  }

  /** Several subgraphs share a name when each is for another subclass. */
  private static List<NamedSubgraph> subgraphs(
      NamedEntityGraph definition, String name, List<String> path) {
    if (name.isEmpty()) {
      return List.of();
    }
    List<NamedSubgraph> found =
        Stream.of(definition.subgraphs()).filter(subgraph -> subgraph.name().equals(name)).toList();
    if (found.isEmpty() || path.contains(name)) {
      throw new IllegalArgumentException(
          "The subgraph " + name + (found.isEmpty() ? " is not defined." : " contains itself."));
    }
    return found;
  }
}

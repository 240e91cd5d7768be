package dev.kindred.jpa.graph;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.AttributeNode;
import jakarta.persistence.Graph;
import jakarta.persistence.Subgraph;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.Metamodel;
import jakarta.persistence.metamodel.PluralAttribute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes of one managed type that are to be loaded. */
@SuppressWarnings({
  "unchecked",
  "removal"
}) // The metamodel checks the types; JPA still declares the deprecated methods.
abstract class TypeGraph<T> implements Graph<T> {
  final Metamodel model;
  final ManagedType<T> type;
  final Map<String, GraphNode<?>> nodes = new LinkedHashMap<>();

  /** Attributes that are left out even if their mapping is eager. */
  final Set<String> removed = new HashSet<>();

  private boolean frozen;

  TypeGraph(Metamodel model, ManagedType<T> type) {
    this.model = model;
    this.type = type;
  }

  @Override
  public <Y> GraphNode<Y> addAttributeNode(String name) {
    requireMutable();
    Attribute<?, ?> attribute = type.getAttribute(name);
    removed.remove(name);
    return (GraphNode<Y>) nodes.computeIfAbsent(name, unused -> new GraphNode<>(attribute));
  }

  @Override
  public <Y> AttributeNode<Y> addAttributeNode(Attribute<? super T, Y> attribute) {
    return addAttributeNode(attribute.getName());
  }

  @Override
  public void addAttributeNodes(String... names) {
    Stream.of(names).forEach(this::addAttributeNode);
  }

  @Override
  public void addAttributeNodes(Attribute<? super T, ?>... attributes) {
    for (Attribute<? super T, ?> attribute : attributes) {
      addAttributeNode(attribute);
    }
  }

  @Override
  public boolean hasAttributeNode(String name) {
    return hasAttributeNode(type.getAttribute(name));
  }

  @Override
  public boolean hasAttributeNode(Attribute<? super T, ?> attribute) {
    return nodes.containsKey(attribute.getName());
  }

  @Override
  public <Y> AttributeNode<Y> getAttributeNode(String name) {
    if (!hasAttributeNode(name)) {
      throw new NoSuchElementException("The graph of " + type + " has no node " + name + ".");
    }
    return (AttributeNode<Y>) requireNonNull(nodes.get(name));
  }

  @Override
  public <Y> AttributeNode<Y> getAttributeNode(Attribute<? super T, Y> attribute) {
    return getAttributeNode(attribute.getName());
  }

  @Override
  public List<AttributeNode<?>> getAttributeNodes() {
    return new ArrayList<>(nodes.values());
  }

  @Override
  public void removeAttributeNode(String name) {
    requireMutable();
    nodes.remove(name);
    removed.add(name);
  }

  @Override
  public void removeAttributeNode(Attribute<? super T, ?> attribute) {
    removeAttributeNode(attribute.getName());
  }

  @Override
  public void removeAttributeNodes(Attribute.PersistentAttributeType form) {
    type.getAttributes().stream()
        .filter(attribute -> attribute.getPersistentAttributeType() == form)
        .forEach(this::removeAttributeNode);
  }

  @Override
  public <X> Subgraph<X> addSubgraph(String name) {
    return subgraph(name, null, false);
  }

  @Override
  public <X> Subgraph<X> addSubgraph(String name, Class<X> as) {
    return subgraph(name, as, false);
  }

  @Override
  public <X> Subgraph<X> addSubgraph(Attribute<? super T, X> attribute) {
    return subgraph(attribute.getName(), null, false);
  }

  @Override
  public <X> Subgraph<? extends X> addSubgraph(
      Attribute<? super T, X> attribute, Class<? extends X> as) {
    return subgraph(attribute.getName(), as, false);
  }

  @Override
  public <Y> Subgraph<Y> addTreatedSubgraph(
      Attribute<? super T, ? super Y> attribute, Class<Y> as) {
    return subgraph(attribute.getName(), as, false);
  }

  @Override
  public <E> Subgraph<E> addElementSubgraph(PluralAttribute<? super T, ?, E> attribute) {
    return subgraph(attribute.getName(), null, false);
  }

  @Override
  public <X> Subgraph<X> addElementSubgraph(String name) {
    return subgraph(name, null, false);
  }

  @Override
  public <X> Subgraph<X> addElementSubgraph(String name, Class<X> as) {
    return subgraph(name, as, false);
  }

  @Override
  public <E> Subgraph<E> addTreatedElementSubgraph(
      PluralAttribute<? super T, ?, ? super E> attribute, Class<E> as) {
    return subgraph(attribute.getName(), as, false);
  }

  @Override
  public <K> Subgraph<K> addMapKeySubgraph(MapAttribute<? super T, K, ?> attribute) {
    return subgraph(attribute.getName(), null, true);
  }

  @Override
  public <K> Subgraph<K> addTreatedMapKeySubgraph(
      MapAttribute<? super T, ? super K, ?> attribute, Class<K> as) {
    return subgraph(attribute.getName(), as, true);
  }

  @Override
  public <X> Subgraph<X> addKeySubgraph(Attribute<? super T, X> attribute) {
    return subgraph(attribute.getName(), null, true);
  }

  @Override
  public <X> Subgraph<? extends X> addKeySubgraph(
      Attribute<? super T, X> attribute, Class<? extends X> as) {
    return subgraph(attribute.getName(), as, true);
  }

  @Override
  public <X> Subgraph<X> addKeySubgraph(String name) {
    return subgraph(name, null, true);
  }

  @Override
  public <X> Subgraph<X> addKeySubgraph(String name, Class<X> as) {
    return subgraph(name, as, true);
  }

  /** Returns the graph of an attribute's values or keys, for their declared class or a subclass. */
  final <X> NestedGraph<X> subgraph(String name, @Nullable Class<X> as, boolean ofKeys) {
    ManagedType<?> declared = new GraphNode<>(type.getAttribute(name)).target(ofKeys);
    ManagedType<?> target = as == null ? declared : subtype(declared, as);
    GraphNode<?> node = addAttributeNode(name);
    return (NestedGraph<X>)
        (ofKeys ? node.keys : node.values)
            .computeIfAbsent(target.getJavaType(), unused -> new NestedGraph<>(model, target));
  }

  final <X> ManagedType<X> subtype(ManagedType<?> declared, Class<X> as) {
    if (!declared.getJavaType().isAssignableFrom(as)) {
      throw new IllegalArgumentException(as.getName() + " is not a subclass of " + declared + ".");
    }
    return model.managedType(as);
  }

  /** Gives another graph all that this one has. */
  final void copyTo(TypeGraph<?> copy) {
    copy.removed.addAll(removed);
    nodes.forEach(
        (name, node) -> {
          copy.addAttributeNode(name);
          node.values.forEach((as, nested) -> nested.copyTo(copy.subgraph(name, as, false)));
          node.keys.forEach((as, nested) -> nested.copyTo(copy.subgraph(name, as, true)));
        });
  }

  /** Refuses all later changes, since a named graph is shared between threads. */
  void freeze() {
    frozen = true;
    for (GraphNode<?> node : nodes.values()) {
      node.values.values().forEach(TypeGraph::freeze);
      node.keys.values().forEach(TypeGraph::freeze);
    }
  }

  final void requireMutable() {
    if (frozen) {
      throw new IllegalStateException(
          "A named entity graph cannot be changed. Get a copy with createEntityGraph(name).");
    }
  }

  @Override
  public String toString() {
    return type.getJavaType().getSimpleName() + nodes.values();
  }
}

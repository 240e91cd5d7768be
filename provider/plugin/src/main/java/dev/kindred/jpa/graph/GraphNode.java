package dev.kindred.jpa.graph;

import jakarta.persistence.AttributeNode;
import jakarta.persistence.Subgraph;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/** One attribute of a graph, with the graphs of what it holds. */
@SuppressWarnings("rawtypes") // The implemented methods return raw types.
final class GraphNode<Y> implements AttributeNode<Y> {
  final Map<Class<?>, NestedGraph<?>> values = new LinkedHashMap<>();
  final Map<Class<?>, NestedGraph<?>> keys = new LinkedHashMap<>();
  final Attribute<?, ?> attribute;

  GraphNode(Attribute<?, ?> attribute) {
    this.attribute = attribute;
  }

  @Override
  public String getAttributeName() {
    return attribute.getName();
  }

  @Override
  public Map<Class, Subgraph> getSubgraphs() {
    return new LinkedHashMap<>(values);
  }

  @Override
  public Map<Class, Subgraph> getKeySubgraphs() {
    return new LinkedHashMap<>(keys);
  }

  /** Returns the managed type of the attribute's value, elements or map keys. */
  ManagedType<?> target(boolean ofKeys) {
    Type<?> held =
        ofKeys
            ? attribute instanceof MapAttribute<?, ?, ?> map ? map.getKeyType() : null
            : attribute instanceof PluralAttribute<?, ?, ?> plural
                ? plural.getElementType()
                : ((SingularAttribute<?, ?>) attribute).getType();
    if (held instanceof ManagedType<?> managed) {
      return managed;
    }
    throw new IllegalArgumentException(
        attribute
            + " has no entities or embeddables as its "
            + (ofKeys ? "map keys" : "values")
            + ", so it can have no such subgraph.");
  }

  @Override
  public String toString() {
    return getAttributeName() + (values.isEmpty() ? "" : values.values());
  }
}

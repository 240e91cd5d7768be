package dev.kindred.jpa.graph;

import jakarta.persistence.Subgraph;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.Metamodel;

/** The graph of what an attribute holds, or of a subclass. */
final class NestedGraph<T> extends TypeGraph<T> implements Subgraph<T> {
  NestedGraph(Metamodel model, ManagedType<T> type) {
    super(model, type);
  }

  @Override
  public Class<T> getClassType() {
    return type.getJavaType();
  }
}

package dev.kindred.jpa.graph;

import jakarta.persistence.EntityGraph;
import jakarta.persistence.Subgraph;
import jakarta.persistence.metamodel.Metamodel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The graph of an entity class. */
final class RootGraph<T> extends TypeGraph<T> implements EntityGraph<T> {
  private final Map<Class<?>, NestedGraph<?>> subclasses = new LinkedHashMap<>();
  private final @Nullable String name;

  RootGraph(Metamodel model, Class<T> type, @Nullable String name) {
    super(model, model.entity(type));
    this.name = name;
  }

  static <T> RootGraph<T> of(@Nullable EntityGraph<T> graph) {
    if (graph instanceof RootGraph<T> own) {
      return own;
    }
    throw new IllegalArgumentException(
        graph + " is not an entity graph of Kindred's. Make it with createEntityGraph.");
  }

  @Override
  public @Nullable String getName() {
    return name;
  }

  @Override
  public <S extends T> Subgraph<S> addTreatedSubgraph(Class<S> subclass) {
    return subclass(subclass);
  }

  @Override
  @SuppressWarnings("removal") // JPA still declares it.
  public <S> Subgraph<? extends S> addSubclassSubgraph(Class<? extends S> subclass) {
    return subclass(subclass);
  }

  @SuppressWarnings("unchecked") // Each graph is filed under its class.
  <S> NestedGraph<S> subclass(Class<S> subclass) {
    requireMutable();
    return (NestedGraph<S>)
        subclasses.computeIfAbsent(
            subclass, unused -> new NestedGraph<>(model, subtype(type, subclass)));
  }

  /** Returns this graph and those of its subclasses. */
  List<TypeGraph<?>> parts() {
    return Stream.<TypeGraph<?>>concat(Stream.of(this), subclasses.values().stream()).toList();
  }

  RootGraph<T> copy(@Nullable String newName) {
    RootGraph<T> copy = new RootGraph<>(model, type.getJavaType(), newName);
    copyTo(copy);
    subclasses.forEach((subclass, nested) -> nested.copyTo(copy.subclass(subclass)));
    return copy;
  }

  @Override
  void freeze() {
    super.freeze();
    subclasses.values().forEach(TypeGraph::freeze);
  }
}

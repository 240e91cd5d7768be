package dev.kindred.jpa.graph;

import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.Container;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.metamodel.EntityType;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads what an entity graph names, with one batch of reads for each relation. */
public final class GraphLoad {
  private final RootGraph<?> graph;
  private final boolean exclusive;

  /**
   * Prepares to load by a graph.
   *
   * @param exclusive whether relations outside the graph count as lazy, as a fetch graph says
   */
  public GraphLoad(EntityGraph<?> graph, boolean exclusive) {
    this.graph = RootGraph.of(graph);
    this.exclusive = exclusive;
  }

  /**
   * Returns the load that a hint asks for with a graph or its name, or null if it is another hint.
   */
  public static @Nullable GraphLoad ofHint(
      String name, @Nullable Object value, EntityGraphs graphs) {
    if (value == null || !isHint(name)) {
      return null;
    }
    return new GraphLoad(
        value instanceof EntityGraph<?> graph ? graph : graphs.get(value.toString()),
        name.endsWith("fetchgraph"));
  }

  /** Tells whether a hint gives a graph. Applications still use the names of earlier versions. */
  public static boolean isHint(String name) {
    return switch (name) {
      case "jakarta.persistence.fetchgraph",
          "jakarta.persistence.loadgraph",
          "javax.persistence.fetchgraph",
          "javax.persistence.loadgraph" ->
          true;
      default -> false;
    };
  }

  /** Returns the entity class of the graph. */
  public Class<?> rootType() {
    return graph.type.getJavaType();
  }

  /**
   * Reads objects, and loads the graph for those of its class.
   *
   * @param roots has the objects once the read has run
   */
  public <T extends @Nullable Object> T around(
      UnitOfWork work, Supplier<T> read, Collection<?> roots) {
    List<TypeGraph<?>> parts = graph.parts();
    T result = work.loader().deferring(leftOutBy(parts), read);
    parts.forEach(part -> loadEntities(work, part, roots));
    return result;
  }

  private Predicate<RelationField> leftOutBy(Collection<? extends TypeGraph<?>> graphs) {
    return field ->
        field.within() == null
            && graphs.stream().noneMatch(each -> each.nodes.containsKey(field.name()))
            && graphs.stream()
                .anyMatch(
                    each ->
                        field.declaring().type().isAssignableFrom(each.type.getJavaType())
                            && (exclusive || each.removed.contains(field.name())));
  }

  private void loadEntities(UnitOfWork work, TypeGraph<?> part, Collection<?> objects) {
    List<?> holders =
        objects.stream()
            .filter(part.type.getJavaType()::isInstance)
            .filter(object -> work.managed(object) != null)
            .toList();
    if (!holders.isEmpty()) {
      loadFields(work, part, work.mappingOf(part.type.getJavaType()).fields(), holders);
    }
  }

  private void loadFields(
      UnitOfWork work, TypeGraph<?> part, List<FieldMapping> fields, List<?> holders) {
    for (FieldMapping field : fields) {
      GraphNode<?> node = part.nodes.get(field.name());
      if (node != null) {
        load(
            work,
            field instanceof PluralField plural ? plural.element() : field,
            node.values.values(),
            holders);
        loadKeys(work, field, node.keys.values(), holders);
      }
    }
  }

  private void load(
      UnitOfWork work, FieldMapping field, Collection<NestedGraph<?>> nested, List<?> holders) {
    if (field instanceof EmbeddedField embedded) {
      nested.forEach(part -> loadFields(work, part, embedded.components(), holders));
    } else if (field instanceof RelationField relation) {
      List<Object> members =
          work.loader().deferring(leftOutBy(nested), () -> work.loader().fetch(holders, relation));
      nested.forEach(part -> loadEntities(work, part, members));
    }
  }

  /** A map's keys load with it, so only what lies behind them is left. */
  private void loadKeys(
      UnitOfWork work, FieldMapping field, Collection<NestedGraph<?>> nested, List<?> holders) {
    for (NestedGraph<?> part : nested) {
      if (part.type instanceof EntityType<?> && !field.repeated()) {
        loadEntities(
            work,
            part,
            holders.stream()
                .flatMap(holder -> Container.keys(field.get(holder)).stream())
                .toList());
      } else if (field instanceof PluralField plural && plural.key() instanceof EmbeddedField key) {
        loadFields(work, part, key.components(), holders);
      }
    }
  }
}

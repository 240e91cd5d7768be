package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import dev.kindred.plugin.description.ClassDescription;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Classes that are mapped together because they refer to each other. Making a batch checks all that
 * can be checked without a store, so that a bad mapping changes nothing on disk.
 */
public final class MappingBatch {
  private final MappingSource source;
  private final Map<Class<?>, EntityMapping> known;
  private final Map<Class<?>, EntityMapping> added = new LinkedHashMap<>();
  private final Map<EntityMapping, DeclaredIndexes> declarations = new LinkedHashMap<>();
  private final Map<EntityMapping, List<Mirror>> mirrors = new HashMap<>();
  private final List<RelationField> relations = new ArrayList<>();
  private final RelationLayouts layouts;

  /** Maps the entities among some classes, and all that they reach. */
  MappingBatch(
      MappingSource source, Map<Class<?>, EntityMapping> known, Collection<Class<?>> types) {
    this.source = source;
    this.known = known;
    types.forEach(this::map);
    // Mapping a target may add relations.
    for (int i = 0; i < relations.size(); i++) {
      RelationField relation = relations.get(i);
      EntityMapping target = map(relation.targetType);
      if (target == null) {
        throw new MappingException(
            relation.toString(),
            "refers to " + relation.targetType.getName() + ", which is not an entity",
            "Annotate that class with @Entity, or name an entity as the target");
      }
      relation.link(target);
    }
    added.values().forEach(mapping -> mapping.id().link());
    SharedTables.checkEntities(added.values());
    SharedTables.link(relations);
    relations.forEach(RelationLinker::link);
    SharedTables.refuseTwins(relations);
    for (EntityMapping mapping : added.values()) {
      mapping
          .addedFields()
          .filter(PluralField.class::isInstance)
          .forEach(field -> RelationLinker.link((PluralField) field));
      mapping.findRelations();
      declarations.put(mapping, new DeclaredIndexes(mapping, relations));
      mirrors.put(mapping, SharedColumns.mirrorsOf(mapping));
    }
    this.layouts = new RelationLayouts(relations);
  }

  /** Maps the classes that a factory starts with. */
  public static MappingBatch of(MappingSource source, Collection<Class<?>> types) {
    return new MappingBatch(
        source, Map.of(), types.stream().sorted(Comparator.comparing(Class::getName)).toList());
  }

  MappingSource source() {
    return source;
  }

  /**
   * Settles the layouts, and records them and the schemas in the catalog.
   *
   * @param earlier the classes of earlier batches
   * @return the new classes
   */
  Map<EntityMapping, DeclaredIndexes> declare(
      Catalog catalog, Map<EntityMapping, DeclaredIndexes> earlier) {
    List<Relation> records = layouts.settle(catalog);
    declarations.forEach(
        (mapping, declared) -> {
          declared.dropImpliedByOwnership();
          Set<FieldMapping> constrained = new HashSet<>(declared.constrainedFields());
          if (mapping.superMapping() != null) {
            constrained.addAll(mapping.superMapping().layout().columns());
          }
          mapping.findRelations();
          mapping.layOut(
              new EntityLayout(mapping, constrained, requireNonNull(mirrors.get(mapping))));
          mapping.joinHierarchy();
        });
    Map<EntityMapping, DeclaredIndexes> all = new LinkedHashMap<>(earlier);
    all.putAll(declarations);
    List<KindSchema> schemas =
        Stream.concat(added.values().stream(), relations.stream().map(RelationField::target))
            .map(EntityMapping::root)
            .distinct()
            .map(root -> KindSchemas.of(root, all, catalog.schema(root.kind())))
            .toList();
    // A new reference is checked against stored entities, which takes the locators of its target.
    schemas.stream()
        .filter(KindSchema::locators)
        .forEach(schema -> catalog.declare(catalog.schema(schema.kind()).withLocators()));
    schemas.forEach(catalog::declare);
    records.forEach(catalog::record);
    return declarations;
  }

  /** Returns the mapping of a class, or null if it is not an entity. */
  private @Nullable EntityMapping map(Class<?> type) {
    EntityMapping mapping = known.containsKey(type) ? known.get(type) : added.get(type);
    ClassDescription description = mapping != null ? null : source.descriptions().of(type);
    if (description == null || description.role() != ClassDescription.Role.ENTITY) {
      return mapping;
    } else if (description.type() != type) {
      // A persistent interface stands for the class that implements it.
      return map(description.type());
    }
    EntityMapping parent =
        description.superEntity() == null ? null : map(description.superEntity());
    mapping =
        new EntityMapping(description, source.enhancedMetadata(type), parent, source.namespace());
    requireOwnName(mapping);
    added.put(type, mapping);
    mapping.addedFields().forEach(this::collectRelations);
    return mapping;
  }

  private void collectRelations(FieldMapping field) {
    if (field instanceof RelationField relation && !relations.contains(relation)) {
      relations.add(relation);
      relation.possibleKeys().stream().flatMap(FieldMapping::tree).forEach(this::collectRelations);
    }
  }

  /**
   * JDO names classes in full, so there the subclasses of two hierarchies may share a simple name.
   */
  private void requireOwnName(EntityMapping mapping) {
    Stream.concat(known.values().stream(), added.values().stream())
        .filter(
            other ->
                other.name().equals(mapping.name())
                    && (mapping.isJpa() || other.kind().equals(mapping.kind())))
        .findAny()
        .ifPresent(
            other -> {
              throw new MappingException(
                  mapping.toString(),
                  "and "
                      + other
                      + " both claim the "
                      + (other.root() == other ? "kind " : "entity name ")
                      + mapping.name(),
                  mapping.isJpa()
                      ? "Rename one, or give it another name with @Entity(name = ...)"
                      : "Rename one, or use them through different stores");
            });
  }
}

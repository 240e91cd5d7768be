package dev.kindred.plugin.mapping;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.datanucleus.PropertyNames;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.ClassMetaData;
import org.datanucleus.metadata.ClassPersistenceModifier;
import org.datanucleus.metadata.MetaDataUtils;
import org.datanucleus.metadata.PersistenceUnitMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Classes that are mapped together because they refer to each other. Making a batch checks all that
 * can be checked without a store, so that a bad mapping changes nothing on disk.
 */
public final class MappingBatch {
  private final Map<Class<?>, EntityMapping> known;
  private final Map<Class<?>, EntityMapping> added = new LinkedHashMap<>();
  private final Map<EntityMapping, DeclaredIndexes> declarations = new LinkedHashMap<>();
  private final NucleusContext nucleus;
  private final ClassLoaderResolver classes;
  private final FieldMapper fieldMapper;
  private final String namespace;
  private final RelationLayouts layouts;

  MappingBatch(
      NucleusContext nucleus,
      ClassLoaderResolver classes,
      String namespace,
      Map<Class<?>, EntityMapping> known,
      Collection<Class<?>> types) {
    this.nucleus = nucleus;
    this.classes = classes;
    this.namespace = namespace;
    this.known = known;
    this.fieldMapper = new FieldMapper(nucleus, classes);
    types.forEach(this::map);
    for (EntityMapping mapping : added.values()) {
      mapping.relations().forEach(RelationLinker::link);
      declarations.put(mapping, new DeclaredIndexes(mapping, added.values()));
    }
    this.layouts = new RelationLayouts(added.values());
  }

  /**
   * Maps the classes that a factory starts with. DataNucleus also gives a JDO factory the metadata
   * of every enhanced class that the JVM has loaded, so there only those that its unit lists count.
   */
  public static MappingBatch ofUnit(
      NucleusContext nucleus, ClassLoaderResolver classes, String namespace) {
    List<Class<?>> types = new ArrayList<>();
    for (String name : new TreeSet<>(classesOfUnit(nucleus))) {
      if (isEntity(nucleus.getMetaDataManager().getMetaDataForClass(name, classes))) {
        types.add(classes.classForName(name));
      }
    }
    return new MappingBatch(nucleus, classes, namespace, Map.of(), types);
  }

  private static Collection<String> classesOfUnit(NucleusContext nucleus) {
    if (!nucleus.getApiName().equals("JDO")) {
      return nucleus.getMetaDataManager().getClassesWithMetaData();
    }
    String name =
        nucleus.getConfiguration().getStringProperty(PropertyNames.PROPERTY_PERSISTENCE_UNIT_NAME);
    PersistenceUnitMetaData unit =
        name == null
            ? null
            : MetaDataUtils.getMetaDataForPersistenceUnit(
                nucleus.getPluginManager(),
                nucleus
                    .getConfiguration()
                    .getStringProperty(PropertyNames.PROPERTY_PERSISTENCE_XML_FILENAME),
                name,
                false,
                false,
                nucleus.getClassLoaderResolver(null));
    return unit == null || unit.getClassNames() == null ? List.of() : unit.getClassNames();
  }

  static boolean isEntity(@Nullable AbstractClassMetaData metadata) {
    return metadata instanceof ClassMetaData
        && metadata.getPersistenceModifier() == ClassPersistenceModifier.PERSISTENCE_CAPABLE
        && !metadata.isEmbeddedOnly()
        && !UnsupportedMappings.isMappedSuperclass(metadata);
  }

  /** Settles the layouts, records them and the schemas in the catalog, and returns the mappings. */
  Collection<EntityMapping> declare(Catalog catalog) {
    List<Relation> relations = layouts.settle(catalog);
    List<KindSchema> schemas = new ArrayList<>();
    declarations.forEach(
        (mapping, declared) -> {
          declared.dropImpliedByOwnership();
          mapping.layOut(new EntityLayout(mapping, declared.constrainedFields()));
          schemas.add(KindSchemas.of(mapping, declared, catalog.schema(mapping.kind())));
        });
    for (EntityMapping earlier : known.values()) {
      if (KindSchemas.needsLocators(earlier)) {
        schemas.add(catalog.schema(earlier.kind()).withLocators());
      }
    }
    schemas.forEach(catalog::declare);
    relations.forEach(catalog::record);
    return added.values();
  }

  private EntityMapping map(Class<?> type) {
    EntityMapping mapping = known.containsKey(type) ? known.get(type) : added.get(type);
    if (mapping != null) {
      return mapping;
    }
    AbstractClassMetaData metadata =
        nucleus.getMetaDataManager().getMetaDataForClass(type, classes);
    UnsupportedMappings.checkEntity(type, metadata, nucleus.getMetaDataManager());
    // Initialising the class registers it with DataNucleus.
    classes.classForName(type.getName(), type.getClassLoader(), true);
    mapping = new EntityMapping(type, metadata, fieldMapper, namespace);
    requireOwnKind(mapping);
    added.put(type, mapping);
    for (RelationField relation : mapping.relations()) {
      AbstractClassMetaData target = fieldMapper.heldClass(relation.metadata);
      if (target == null || !isEntity(target)) {
        throw new MappingException(
            relation.metadata,
            "refers to a class that is not an entity",
            "Refer to one entity class");
      }
      relation.link(map(classes.classForName(target.getFullClassName())));
    }
    return mapping;
  }

  private void requireOwnKind(EntityMapping mapping) {
    Stream.concat(known.values().stream(), added.values().stream())
        .filter(other -> other.kind().equals(mapping.kind()))
        .findAny()
        .ifPresent(
            other -> {
              throw new MappingException(
                  mapping.toString(),
                  "and " + other + " both claim the kind " + mapping.kind(),
                  "Rename one, or give it another name with @Entity(name = ...)");
            });
  }
}

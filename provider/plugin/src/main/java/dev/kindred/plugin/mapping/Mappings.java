package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.description.Descriptions;
import dev.kindred.plugin.description.jdo.PersistentInterfaces;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.util.ClassUtils;
import org.jspecify.annotations.Nullable;

/** The mapped classes of one factory. JDO adds classes as it meets them. Safe for many threads. */
public final class Mappings {
  private final MappingSource source;
  private final Store store;
  private final Map<EntityMapping, DeclaredIndexes> declarations = new LinkedHashMap<>();
  private volatile Map<Class<?>, EntityMapping> byType = Map.of();
  private volatile Map<String, List<TableUser>> tableTwins = Map.of();

  /** The catalog's epoch when it was last searched for subclasses. */
  private volatile long searched = -1;

  /** Declares the classes that the factory starts with. */
  public Mappings(Store store, MappingBatch initial) {
    this.source = initial.source();
    this.store = store;
    publish(initial);
    findStoredSubclasses();
  }

  /**
   * Returns the mapping of an entity class.
   *
   * @throws IllegalArgumentException if the class is not one
   */
  public EntityMapping require(Class<?> type) {
    EntityMapping mapping = known(type);
    return mapping != null ? mapping : discover(type);
  }

  /** Returns the mapping of a class if it is among those mapped so far, or null. */
  public @Nullable EntityMapping known(Class<?> type) {
    return byType.get(type);
  }

  /** Returns the root class of a kind among the classes mapped so far, or null. */
  public @Nullable EntityMapping findKind(String kind) {
    return all().stream()
        .filter(mapping -> mapping.kind().equals(kind))
        .findAny()
        .map(EntityMapping::root)
        .orElse(null);
  }

  /** Returns the class with an entity name among the classes mapped so far, or null. */
  public @Nullable EntityMapping findEntity(String name) {
    return all().stream().filter(mapping -> mapping.name().equals(name)).findFirst().orElse(null);
  }

  /** Returns the classes mapped so far, each after its superclasses. */
  public Collection<EntityMapping> all() {
    return byType.values();
  }

  /** Returns, for each kind that shares its table's name, the others that name it. */
  public Map<String, List<TableUser>> tableTwins() {
    return tableTwins;
  }

  /** Returns the source of descriptions, which also knows mapped superclasses and embeddables. */
  public Descriptions descriptions() {
    return source.descriptions();
  }

  /** Returns a number that changes whenever the set of mapped classes does. Cheap to poll. */
  public long version() {
    findStoredSubclasses();
    return byType.size();
  }

  /** Returns the class of an entity, given any class of its hierarchy. */
  public EntityMapping classOf(EntityMapping relative, Entity entity) {
    EntityMapping root = relative.root();
    Object name = entity.get(EntityMapping.CLASS_PROPERTY);
    if (name != null && root.subMapping(name.toString()) == null) {
      findStoredSubclasses();
    }
    EntityMapping mapping = name == null ? root : root.subMapping(name.toString());
    if (mapping == null || mapping.isAbstract()) {
      throw new MappingException(
          entity.key().toString(),
          "is a "
              + requireNonNullElse(name, root.name())
              + ", which is not a concrete entity class of "
              + root
              + " in this unit",
          "List that class in the unit, or keep its entity name with @Entity(name = ...)");
    }
    return mapping;
  }

  /**
   * Under JDO, maps the subclasses that other factories have stored. Cheap if there is nothing new.
   */
  public void findStoredSubclasses() {
    if (source.open() && searched != store.catalog().epoch()) {
      searchCatalog();
    }
  }

  /**
   * Declares that an owning field also holds references. Few ever do, so the index that references
   * need is not kept before the first one is written.
   */
  public synchronized void allowSecondClaims(RelationField field) {
    Catalog catalog = store.catalog();
    // An owner may still name a child that was removed on its own.
    catalog.declareTrustingStoredReferences(
        KindSchemas.withReference(catalog.schema(field.declaring().kind()), field));
  }

  private synchronized void searchCatalog() {
    List<Class<?>> found;
    long epoch;
    do {
      epoch = store.catalog().epoch();
      found =
          all().stream()
              .filter(mapping -> mapping.superMapping() == null)
              .flatMap(this::storedSubclasses)
              .filter(type -> !byType.containsKey(type))
              .toList();
    } while (!found.isEmpty() && publish(new MappingBatch(source, byType, found)));
    searched = epoch;
  }

  /** A class that this JVM lacks is an error only once an entity of it is read. */
  private Stream<Class<?>> storedSubclasses(EntityMapping root) {
    ClassLoaderResolver classes =
        source.nucleus().getClassLoaderResolver(root.type().getClassLoader());
    return KindSchemas.subclassesIn(store.catalog().schema(root.kind()))
        // A generated class is there only once its interface has been asked for.
        .flatMap(name -> Stream.of(name, name.replaceFirst(PersistentInterfaces.SUFFIX + "$", "")))
        .distinct()
        .filter(name -> ClassUtils.isClassPresent(name, classes))
        .<Class<?>>map(classes::classForName)
        .<Class<?>>map(new PersistentInterfaces(source.nucleus())::implementationOf)
        .filter(root.type()::isAssignableFrom);
  }

  private synchronized EntityMapping discover(Class<?> asked) {
    Class<?> type = new PersistentInterfaces(source.nucleus()).implementationOf(asked);
    if (source.open()
        && !byType.containsKey(type)
        && publish(new MappingBatch(source, byType, List.of(type)))) {
      searchCatalog();
    }
    EntityMapping mapping = byType.get(type);
    if (mapping == null) {
      throw new IllegalArgumentException(
          type.getName()
              + " is not an entity class of this unit. Annotate it, and list it in the unit.");
    }
    return mapping;
  }

  /** Adds a batch, and tells whether it had any class. */
  private boolean publish(MappingBatch batch) {
    Map<EntityMapping, DeclaredIndexes> added = batch.declare(store.catalog(), declarations);
    new AddedFields(store).fill(added.keySet());
    declarations.putAll(added);
    Map<Class<?>, EntityMapping> all = new LinkedHashMap<>(byType);
    added.keySet().forEach(mapping -> all.put(mapping.type(), mapping));
    tableTwins = SharedTables.twinsAmong(all.values());
    byType = Collections.unmodifiableMap(all);
    return !added.isEmpty();
  }
}

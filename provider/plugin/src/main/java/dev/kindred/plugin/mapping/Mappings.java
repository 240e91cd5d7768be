package dev.kindred.plugin.mapping;

import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.Store;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.datanucleus.ClassLoaderResolver;
import org.datanucleus.NucleusContext;
import org.jspecify.annotations.Nullable;

/** The mapped classes of one factory. JDO adds classes as it meets them. Safe for many threads. */
public final class Mappings {
  private final NucleusContext nucleus;
  private final Store store;
  private volatile Map<Class<?>, EntityMapping> byType = Map.of();

  /** Declares the classes that the factory starts with. */
  public Mappings(NucleusContext nucleus, Store store, MappingBatch initial) {
    this.nucleus = nucleus;
    this.store = store;
    publish(initial);
  }

  /**
   * Returns the mapping of an entity class.
   *
   * @throws IllegalArgumentException if the class is not one
   */
  public EntityMapping require(Class<?> type) {
    EntityMapping mapping = byType.get(type);
    return mapping != null ? mapping : discover(type);
  }

  /** Returns the mapping of a kind among the classes mapped so far, or null. */
  public @Nullable EntityMapping findKind(String kind) {
    return all().stream().filter(mapping -> mapping.kind().equals(kind)).findAny().orElse(null);
  }

  /** Returns the classes mapped so far. */
  public Collection<EntityMapping> all() {
    return byType.values();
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

  private synchronized EntityMapping discover(Class<?> type) {
    ClassLoaderResolver classes = nucleus.getClassLoaderResolver(type.getClassLoader());
    if (!byType.containsKey(type)
        && MappingBatch.isEntity(nucleus.getMetaDataManager().getMetaDataForClass(type, classes))) {
      publish(
          new MappingBatch(nucleus, classes, store.settings().namespace(), byType, List.of(type)));
    }
    EntityMapping mapping = byType.get(type);
    if (mapping == null) {
      throw new IllegalArgumentException(
          type.getName()
              + " is not an entity class of this unit. Annotate it, and list it in the unit.");
    }
    return mapping;
  }

  private void publish(MappingBatch batch) {
    Map<Class<?>, EntityMapping> all = new LinkedHashMap<>(byType);
    batch.declare(store.catalog()).forEach(mapping -> all.put(mapping.type(), mapping));
    byType = Collections.unmodifiableMap(all);
  }
}

package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.description.ClassDescription;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.enhancement.StateManager;
import org.datanucleus.enhancer.EnhancementHelper;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.jspecify.annotations.Nullable;

/**
 * An entity class: its names, id, version and fields. A hierarchy shares one kind. Once published,
 * a mapping changes only by gaining subclasses and owners, as JDO meets them.
 */
public final class EntityMapping {
  /** The property that holds the entity name of an object's class, unless that is the root. */
  public static final String CLASS_PROPERTY = "__class__";

  private final ClassDescription description;
  private final AbstractClassMetaData metadata;
  private final @Nullable EntityMapping superMapping;
  private final EntityMapping root;
  private final List<FieldMapping> fields;
  private final int fieldCount;
  private final List<CounterField> counters;
  private final List<FieldMapping> generated;
  private final IdMapping id;
  private final @Nullable VersionMapping version;
  private final @Nullable Persistable prototype;
  private final Map<String, EntityMapping> subMappings = new ConcurrentSkipListMap<>();
  private final List<RelationField> owningRelations;
  private final List<RelationField> listingRelations;
  private volatile boolean polymorphic;

  /** References that this class stores for the sake of other classes' collections. */
  final List<RelationField> hiddenRelations = new ArrayList<>();

  // Set once it is settled where each relation is stored.
  private List<RelationField> relations = List.of();
  private List<DerivedId> derivedIds = List.of();
  private @Nullable EntityLayout layout;

  EntityMapping(
      ClassDescription description,
      AbstractClassMetaData metadata,
      @Nullable EntityMapping superMapping,
      String namespace) {
    this.description = description;
    this.metadata = metadata;
    this.superMapping = superMapping;
    this.root = superMapping == null ? this : superMapping.root;
    FieldMapper mapper = new FieldMapper(this);
    this.fields = mapper.fields();
    this.fieldCount = mapper.count();
    this.counters =
        fields.stream()
            .filter(CounterField.class::isInstance)
            .map(CounterField.class::cast)
            .toList();
    this.generated = GeneratedValues.among(fields.stream().filter(field -> !field.isId()).toList());
    this.id = superMapping == null ? new IdMapping(this, namespace) : superMapping.id;
    this.version = VersionMapping.of(this);
    this.prototype =
        Modifier.isAbstract(type().getModifiers())
            ? null
            : EnhancementHelper.getInstance().newInstance(type(), null);
    if (prototype != null && isJpa()) {
      id.notePlaceholder(prototype);
    }
    this.owningRelations =
        superMapping == null ? new CopyOnWriteArrayList<>() : superMapping.owningRelations;
    this.listingRelations =
        superMapping == null ? new CopyOnWriteArrayList<>() : superMapping.listingRelations;
    if (fields.stream().filter(FieldMapping::isId).count() > id.fields().size()) {
      throw new MappingException(
          toString(),
          "adds an id field to those of " + root,
          "Declare the id in the topmost entity only");
    }
  }

  /** Returns the class. */
  public Class<?> type() {
    return description.type();
  }

  /** Returns what the class's annotations and XML say. */
  public ClassDescription description() {
    return description;
  }

  /** Returns what DataNucleus knows of the class. */
  public AbstractClassMetaData metadata() {
    return metadata;
  }

  /** Tells whether the class is mapped by JPA's annotations or XML, rather than JDO's. */
  public boolean isJpa() {
    return description.jpa();
  }

  /** Returns the entity name, which JPQL uses. */
  public String name() {
    return description.name();
  }

  /** Returns the kind, which is the entity name of the root. */
  public String kind() {
    return root.name();
  }

  /** Returns the name of the class's table, which by default is its entity name. */
  public String table() {
    return description.tables().primary();
  }

  /** Returns the names of the class's secondary tables. */
  public List<String> secondaryTables() {
    return description.tables().secondary();
  }

  /**
   * Returns the relations that {@linkplain RelationField#claimsMembers claim} objects of this
   * hierarchy, but store them as a list of references.
   */
  public List<RelationField> listingRelations() {
    return listingRelations;
  }

  /** Returns the topmost entity class of the hierarchy. */
  public EntityMapping root() {
    return root;
  }

  /** Returns the nearest entity class above this one, or null. */
  public @Nullable EntityMapping superMapping() {
    return superMapping;
  }

  /** Returns the known entity classes below this one, at any depth. */
  public Collection<EntityMapping> subMappings() {
    return Collections.unmodifiableCollection(subMappings.values());
  }

  /** Tells whether any subclass is known, so that a reference does not tell its object's class. */
  public boolean polymorphic() {
    return polymorphic;
  }

  /** Tells whether the class has no objects of its own. */
  public boolean isAbstract() {
    return prototype == null;
  }

  /** Tells whether an entity of the kind is of this class or of a known subclass. */
  public boolean includes(Entity entity) {
    return superMapping == null
        || entity.get(CLASS_PROPERTY) instanceof String name
            && (name.equals(name()) || subMappings.containsKey(name));
  }

  /** Returns the mapping of the id, which a hierarchy shares. */
  public IdMapping id() {
    return id;
  }

  /** Returns the relations that the id depends on. */
  public List<DerivedId> derivedIds() {
    return derivedIds;
  }

  /** Returns the mapping of the version, or null. */
  public @Nullable VersionMapping version() {
    return version;
  }

  /** Returns the class's own and inherited fields, by {@link FieldMapping#number}. */
  public List<FieldMapping> fields() {
    return fields;
  }

  /** Returns a number above every {@link FieldMapping#ordinal}. */
  public int fieldCount() {
    return fieldCount;
  }

  /** Returns the persistent field with a Java name or a path through embedded fields, or null. */
  public @Nullable FieldMapping field(String path) {
    List<FieldMapping> scope = fields;
    FieldMapping found = null;
    for (String name : path.split("\\.", -1)) {
      // A subclass's field hides one of the same name.
      found =
          scope.stream()
              .filter(field -> field.name().equals(name) && !(field instanceof UnstoredField))
              .reduce((upper, lower) -> lower)
              .orElse(null);
      scope = found instanceof EmbeddedField embedded ? embedded.components() : List.of();
    }
    return found;
  }

  /** Returns the fields that hold other entities, those inside other fields included. */
  public List<RelationField> relations() {
    return relations;
  }

  /** Returns the sharded counters. */
  public List<CounterField> counters() {
    return counters;
  }

  /**
   * Returns the relations that can own objects of this hierarchy, each by the side that holds it.
   * If there is none, the class's own writes only make roots.
   */
  public List<RelationField> owningRelations() {
    return owningRelations;
  }

  /** Returns the properties that the class writes. */
  public EntityLayout layout() {
    return requireNonNull(layout);
  }

  /** Returns an object made by the class's constructor, under a state manager if one is given. */
  public Persistable newInstance(@Nullable StateManager stateManager) {
    return requireNonNull(prototype).dnNewInstance(stateManager);
  }

  /** Gives values to a new object's generated fields outside its id. */
  public void generateValues(Object instance, Store store) {
    for (int i = 0; i < generated.size(); i++) {
      FieldMapping field = generated.get(i);
      if (GeneratedValues.isUnset(field, instance)) {
        field.set(instance, GeneratedValues.next(field, store, kind() + "." + field.property()));
      }
    }
  }

  /** Returns the known class below this one with an entity name, or null. */
  @Nullable EntityMapping subMapping(String name) {
    return subMappings.get(name);
  }

  /** Returns the fields that the class does not inherit from an entity, with all inside them. */
  Stream<FieldMapping> addedFields() {
    return fields.stream()
        .skip(superMapping == null ? 0 : superMapping.fields.size())
        .flatMap(FieldMapping::tree);
  }

  /** Tells whether an object can be of both classes. */
  boolean overlaps(EntityMapping other) {
    return type().isAssignableFrom(other.type()) || other.type().isAssignableFrom(type());
  }

  void findRelations() {
    fields.forEach(FieldMapping::findRelations);
    relations = fields.stream().flatMap(field -> field.relations().stream()).toList();
    derivedIds = DerivedId.of(this);
  }

  void layOut(EntityLayout layout) {
    this.layout = layout;
  }

  /** Makes the class known to those above it. */
  void joinHierarchy() {
    for (EntityMapping above = superMapping; above != null; above = above.superMapping) {
      above.subMappings.put(name(), this);
      above.polymorphic = true;
    }
  }

  @Override
  public String toString() {
    return type().getName();
  }
}

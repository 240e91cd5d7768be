package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.enhancement.StateManager;
import org.datanucleus.enhancer.EnhancementHelper;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.jspecify.annotations.Nullable;

/** An entity class: its kind, id, version and fields. It does not change once it is published. */
public final class EntityMapping {
  private final Class<?> type;
  private final AbstractClassMetaData metadata;
  private final boolean jpa;
  private final String kind;
  private final List<FieldMapping> fields;
  private final List<RelationField> relations;
  private final List<CounterField> counters;
  private final IdMapping id;
  private final @Nullable VersionMapping version;
  private final Persistable prototype;

  private @Nullable EntityLayout layout;

  /** Grows when JDO meets an owner class after its child class. */
  private final List<RelationField> owningRelations = new CopyOnWriteArrayList<>();

  EntityMapping(
      Class<?> type, AbstractClassMetaData metadata, FieldMapper mapper, String namespace) {
    this.type = type;
    this.metadata = metadata;
    this.jpa = Members.isJpa(metadata, type);
    String entityName = metadata.getEntityName();
    this.kind =
        entityName == null || entityName.equals(metadata.getName())
            ? type.getSimpleName()
            : entityName;
    this.fields = mapper.fieldsOf(this);
    this.relations = fieldsOfType(RelationField.class);
    this.counters = fieldsOfType(CounterField.class);
    List<IdField> ids = fieldsOfType(IdField.class);
    this.id = new IdMapping(kind, namespace, ids.isEmpty() ? null : ids.get(0));
    this.version = VersionMapping.of(this);
    this.prototype = EnhancementHelper.getInstance().newInstance(type, null);
  }

  /** Returns the class. */
  public Class<?> type() {
    return type;
  }

  /** Returns what DataNucleus read from the class's annotations and XML. */
  public AbstractClassMetaData metadata() {
    return metadata;
  }

  /** Tells whether the class is mapped by JPA's annotations or XML, rather than JDO's. */
  public boolean isJpa() {
    return jpa;
  }

  /** Returns the kind, which is also the entity name in JPQL. */
  public String kind() {
    return kind;
  }

  /** Returns the mapping of the id. */
  public IdMapping id() {
    return id;
  }

  /** Returns the mapping of the version, or null. */
  public @Nullable VersionMapping version() {
    return version;
  }

  /** Returns the fields, inherited ones included, by {@link FieldMapping#number}. */
  public List<FieldMapping> fields() {
    return fields;
  }

  /** Returns the field with a Java name or a path through embedded fields, or null. */
  public @Nullable FieldMapping field(String path) {
    List<FieldMapping> scope = fields;
    FieldMapping found = null;
    for (String name : path.split("\\.", -1)) {
      found = scope.stream().filter(field -> field.name().equals(name)).findAny().orElse(null);
      scope = found instanceof EmbeddedField embedded ? embedded.components() : List.of();
    }
    return found;
  }

  /** Returns the fields that hold other entities. */
  public List<RelationField> relations() {
    return relations;
  }

  /** Returns the sharded counters. */
  public List<CounterField> counters() {
    return counters;
  }

  /**
   * Returns the relations that can own objects of this class, each by the side that holds it. If
   * there is none, the class's own writes only make roots.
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
    return prototype.dnNewInstance(stateManager);
  }

  void layOut(EntityLayout layout) {
    this.layout = layout;
  }

  private <F> List<F> fieldsOfType(Class<F> fieldType) {
    return fields.stream().filter(fieldType::isInstance).map(fieldType::cast).toList();
  }

  @Override
  public String toString() {
    return type.getName();
  }
}

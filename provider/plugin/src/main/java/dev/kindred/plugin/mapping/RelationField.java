package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.plugin.description.Association;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.LinkTable;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One side of a relation between two entity classes. */
public final class RelationField extends FieldMapping {
  /** The property of an owned child that names the owner's field, where the child cannot tell. */
  public static final String RELATION_PROPERTY = "__relation__";

  /** Where the members of a relation field are found. */
  public enum Storage {
    /** The field's property holds their keys. */
    REFERENCES,
    /** They hold this object's key, in the property of the opposite field. */
    REFERRERS,
    /** Their keys lie directly under this object's. */
    CHILDREN,
    /** This object's key lies directly under the member's. */
    OWNER
  }

  /**
   * The two places that a map's keys can have.
   *
   * @param held in lists beside the references
   * @param onMembers in each member's entity
   */
  record MapKeys(FieldMapping held, FieldMapping onMembers) {}

  final Association association;
  final Class<?> targetType;
  private final EntityMapping declaring;
  private final @Nullable Container container;
  private final @Nullable MapKeys mapKeys;
  private final String qualifiedName;
  private final String positionProperty;

  // Set while the classes are linked, before the mapping is published.
  private @Nullable EntityMapping target;
  private @Nullable RelationField opposite;
  private final List<RelationField> mappedSides = new CopyOnWriteArrayList<>();
  private @Nullable Comparator<Entity> order;
  private @Nullable FieldMapping keyField;
  private @Nullable ValueField memberMirror;
  private boolean keyedById;
  private boolean holder;
  private Storage storage;

  RelationField(
      Site site,
      EntityMapping declaring,
      Content.Reference content,
      @Nullable Container container,
      @Nullable MapKeys mapKeys) {
    super(site);
    this.declaring = declaring;
    this.association = content.association();
    this.targetType = content.type();
    this.container = container;
    this.mapKeys = mapKeys;
    this.qualifiedName = declaring.name() + "." + property();
    this.positionProperty = ("__position:" + qualifiedName + "__").intern();
    this.holder = association.mappedBy() == null;
    this.storage = holder ? Storage.REFERENCES : Storage.REFERRERS;
    possibleKeys().forEach(this::adopt);
  }

  /** Returns the entity class that has this field, and whose subclasses inherit it. */
  public EntityMapping declaring() {
    return declaring;
  }

  /** Returns the class of the members, which may be a subclass in its hierarchy. */
  public EntityMapping target() {
    return requireNonNull(target);
  }

  /** Returns the other side, or null if the relation has one direction. */
  public @Nullable RelationField opposite() {
    return opposite;
  }

  /** Returns the other side for one holder, since subclasses may each have their own. */
  public @Nullable RelationField oppositeFor(Object holder) {
    for (RelationField side : mappedSides.size() > 1 ? mappedSides : List.<RelationField>of()) {
      if (side.target().type().isInstance(holder) && target().overlaps(side.declaring)) {
        return side;
      }
    }
    return opposite;
  }

  /** Returns where the members are found. */
  public Storage storage() {
    return storage;
  }

  /** Returns the name in the catalog, such as {@code Owner.pets}. */
  public String qualifiedName() {
    return qualifiedName;
  }

  /** Tells whether this side decides what is stored, rather than being mapped by the other. */
  public boolean holder() {
    return holder;
  }

  /** Tells whether the field is a collection, an array or a map. */
  public boolean many() {
    return container != null;
  }

  /** Returns the maker of the values of a field that has {@link #many} members. */
  public Container container() {
    return requireNonNull(container);
  }

  /** Tells whether the field is a map. */
  public boolean isMap() {
    return many() && Map.class.isAssignableFrom(type());
  }

  /** Returns a map's stored keys, or null if it stores none. */
  public @Nullable FieldMapping key() {
    return mapKeys == null || keyField != null || keyedById
        ? null
        : storage == Storage.REFERENCES ? mapKeys.held : mapKeys.onMembers;
  }

  /** Tells whether each member's entity holds its map key, rather than a list in the holder's. */
  public boolean keysOnMembers() {
    return storage != Storage.REFERENCES && key() != null;
  }

  /**
   * Returns the field of the members that a map is keyed by. If it has no key either, that is their
   * id.
   */
  public @Nullable FieldMapping keyField() {
    return keyField;
  }

  /** Tells whether the references are stored position by position, nulls included. */
  public boolean keepsRows() {
    return storage == Storage.REFERENCES && (key() != null || many() && type().isArray());
  }

  /**
   * Tells whether this is the key of a map of entities, or lies in one, and so loads with that map.
   */
  public boolean inMapOfEntities() {
    FieldMapping outer = within();
    while (outer != null && !(outer instanceof RelationField)) {
      outer = outer.within();
    }
    return outer != null;
  }

  /** Tells whether the members are loaded with the object. */
  public boolean eager() {
    return association.eager();
  }

  /** Tells whether the reference follows other fields, and is never written from this one. */
  public boolean readOnly() {
    return !isId()
        && association.mapsId() == null
        && (association.sharesId() || description.columns().readOnly());
  }

  /** Tells whether this is a one-to-many with a join column, which gives each member one holder. */
  public boolean claimsMembers() {
    return holder
        && many()
        && declaring.isJpa()
        && !association.shared()
        && !description.columns().names().isEmpty();
  }

  /** Tells whether this collection writes its members' join column or table, as they also do. */
  public boolean writesOpposite() {
    return !holder
        && association.mappedBy() == null
        && many()
        && !readOnly()
        && !readsJoinTableOnly()
        && requireNonNull(opposite).number() >= 0
        && !opposite.readOnly();
  }

  /** Tells whether an operation on the object also applies to the members. */
  public boolean cascades(Cascade operation) {
    return association.cascades().contains(operation);
  }

  /** Tells whether a member that leaves the field is removed. */
  public boolean removesOrphans() {
    return association.removesOrphans();
  }

  /** Tells whether the field is a list or array whose order is stored. */
  public boolean indexed() {
    Plurality plurality = description.plurality();
    return many() && plurality != null && plurality.indexed();
  }

  /** Tells whether each member stores its own place in the list, in {@link #positionProperty}. */
  public boolean positionsOnMembers() {
    return indexed() && storage != Storage.REFERENCES && !(opposite != null && opposite.many());
  }

  /** Returns the property of a member that holds its place in the list. */
  public String positionProperty() {
    return positionProperty;
  }

  /**
   * Returns the index that finds the last position of a list without reading its members, or null.
   */
  public @Nullable Index positionIndex() {
    if (!positionsOnMembers()
        || !declaring.isJpa()
        || storage == Storage.CHILDREN && target().root() == declaring.root()) {
      return null;
    }
    return storage == Storage.CHILDREN
        ? Index.of(target().kind(), positionProperty).withAncestor()
        : Index.of(target().kind(), requireNonNull(opposite).property(), positionProperty);
  }

  /** Returns the plain field of the members that shows their holder's id, or null. */
  public @Nullable ValueField memberMirror() {
    return memberMirror;
  }

  /** Returns the stored value with which the {@link #memberMirror} shows a holder. */
  public @Nullable Object mirroredId(Key holder) {
    return SharedColumns.shown(requireNonNull(memberMirror), declaring.id().textsOf(holder).get(0));
  }

  /** Returns the order of the members' entities, or null to keep the order that they come in. */
  public @Nullable Comparator<Entity> order() {
    return order;
  }

  /** Tells whether an entity directly under the owner belongs to this {@code CHILDREN} field. */
  public boolean holds(Entity child) {
    Object relation = holder ? child.get(RELATION_PROPERTY) : qualifiedName;
    return target().includes(child)
        && (relation == null
            ? target().owningRelations().size() == 1
            : relation.equals(qualifiedName));
  }

  /** Returns the key of the owner that this {@code OWNER} field of an entity holds, or null. */
  public @Nullable Key ownerOf(Entity child) {
    Key parent = child.key().parent();
    boolean owns =
        parent != null
            && parent.kind().equals(target().kind())
            && (holder || requireNonNull(opposite).holds(child));
    return owns ? parent : null;
  }

  /** Returns the members' references if the holder's entity alone tells them, or null. */
  public @Nullable List<Key> namedBy(Entity entity) {
    return switch (storage) {
      case REFERENCES -> listedIn(entity);
      case OWNER -> {
        Key owner = ownerOf(entity);
        yield owner == null ? List.of() : List.of(target().id().referenceOf(owner));
      }
      case CHILDREN, REFERRERS -> null;
    };
  }

  /** Returns the references in the field's own property. */
  public List<Key> listedIn(Entity entity) {
    List<?> values = Container.asList(entity.get(property()));
    List<Key> references = new ArrayList<>(values.size());
    for (Object value : values) {
      if (value != null) {
        references.add(reference(entity, value));
      }
    }
    return references;
  }

  /** A set may hold a managed object beside a detached copy, but stores their reference once. */
  public List<Key> withoutRepeats(List<Key> references) {
    return references.size() > 1 && Set.class.isAssignableFrom(type())
        ? references.stream().distinct().toList()
        : references;
  }

  /** Returns the reference in a row of the field's own property, or null. */
  public @Nullable Key referenceIn(Entity entity, int row) {
    Object stored = storedIn(entity, row);
    return stored == null ? null : reference(entity, stored);
  }

  private Key reference(Entity entity, Object stored) {
    if (!(stored instanceof Key key) || !key.kind().equals(target().kind())) {
      throw new MappingException(
          toString(),
          "cannot hold what %s stores, which is not a key of kind %s"
              .formatted(entity.key(), target().kind()),
          "Change the field's type, or correct the entity through the native API");
    }
    return target().id().referenceOf(key);
  }

  @Override
  public List<FieldMapping> parts() {
    FieldMapping key = key();
    return key == null ? List.of() : List.of(key);
  }

  @Override
  public @Nullable Object read(Entity entity, int row, References references) {
    if (!repeated()) {
      return references.valueOf(this, entity);
    }
    Key reference = referenceIn(entity, row);
    return reference == null ? null : references.member(this, reference);
  }

  @Override
  public @Nullable Object copy(@Nullable Object value, Substitution entities) {
    if (value == null || !many()) {
      return value == null ? null : entities.member(this, value);
    } else if (value instanceof Loadable lazy && !lazy.isLoaded()) {
      return entities.unloaded(this, value);
    }
    List<@Nullable Object> keys = new ArrayList<>();
    List<@Nullable Object> members = new ArrayList<>();
    Iterator<?> originalKeys = new ArrayList<>(Container.keys(value)).iterator();
    for (Object original : Container.values(value).toArray()) {
      Object key =
          originalKeys.hasNext()
              ? requireNonNull(mapKeys).held.copy(originalKeys.next(), entities)
              : null;
      Object member = original == null ? null : entities.member(this, original);
      if (member != null || original == null) {
        keys.add(key);
        members.add(member);
      }
    }
    return container().make(keys, members);
  }

  @Override
  public boolean mutable() {
    return many();
  }

  /** Returns the keys for each place that they may come to have. */
  List<FieldMapping> possibleKeys() {
    return mapKeys == null ? List.of() : List.of(mapKeys.held, mapKeys.onMembers);
  }

  boolean readsJoinTableOnly() {
    LinkTable table = association.joinTable();
    return table != null && table.readOnly();
  }

  void link(EntityMapping target) {
    this.target = target;
  }

  /** Makes this the side that another one maps. That side's opposite is the first which does. */
  void mapBy(RelationField other) {
    holder = false;
    storage = Storage.REFERRERS;
    opposite = other;
    other.mappedSides.add(this);
    if (other.opposite == null && other.target().overlaps(declaring)) {
      other.opposite = this;
    }
  }

  void keyBy(@Nullable FieldMapping field) {
    keyField = field;
    keyedById = field == null;
  }

  void mirrorOnMembers(ValueField field) {
    memberMirror = field;
  }

  void orderBy(Comparator<Entity> order) {
    this.order = order;
  }

  void storeAs(Storage storage) {
    this.storage = storage;
  }
}

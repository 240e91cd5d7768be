package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.value.Containers;
import jakarta.persistence.OrderBy;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.OrderMetaData;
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

  private final EntityMapping declaring;
  private final @Nullable Supplier<Collection<@Nullable Object>> collections;
  private final Set<Cascade> cascades;
  private final boolean removesOrphans;
  private final boolean indexed;
  private final String qualifiedName;
  private final String positionProperty;

  // Set once by RelationLinker and RelationLayouts, before the mapping is published.
  private @Nullable EntityMapping target;
  private @Nullable RelationField opposite;
  private @Nullable Comparator<Entity> order;
  private Storage storage;

  RelationField(EntityMapping declaring, AbstractMemberMetaData metadata) {
    super(metadata, metadata.hasContainer() ? metadata.getName() : Members.propertyName(metadata));
    this.declaring = declaring;
    this.collections = metadata.hasContainer() ? Containers.collectionsFor(type()) : null;
    if (metadata.hasContainer() && collections == null) {
      throw new MappingException(
          metadata,
          "holds entities in a " + type().getSimpleName() + ", which Kindred cannot store yet",
          "Use a List, a Set or a Collection");
    }
    this.removesOrphans = Members.removesOrphans(metadata);
    this.cascades = Members.cascades(metadata);
    OrderMetaData ordering = metadata.getOrderMetaData();
    this.indexed =
        List.class.isAssignableFrom(type())
            && (ordering == null || ordering.isIndexedList())
            && Members.annotation(metadata, OrderBy.class) == null;
    this.qualifiedName = declaring.kind() + "." + property();
    this.positionProperty = ("__position:" + qualifiedName + "__").intern();
    this.storage = holder() ? Storage.REFERENCES : Storage.REFERRERS;
  }

  /** Returns the class that has this field. */
  public EntityMapping declaring() {
    return declaring;
  }

  /** Returns the class of the members. */
  public EntityMapping target() {
    return requireNonNull(target);
  }

  /** Returns the other side, or null if the relation has one direction. */
  public @Nullable RelationField opposite() {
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
    return metadata.getMappedBy() == null;
  }

  /** Tells whether the field is a collection. */
  public boolean many() {
    return collections != null;
  }

  /** Returns an empty collection that the field can hold. */
  public Collection<@Nullable Object> newCollection() {
    return requireNonNull(collections).get();
  }

  /** Tells whether the members are loaded with the object. */
  public boolean eager() {
    return metadata.isDefaultFetchGroup();
  }

  /** Tells whether an operation on the object also applies to the members. */
  public boolean cascades(Cascade operation) {
    return cascades.contains(operation);
  }

  /** Tells whether a member that leaves the field is removed. */
  public boolean removesOrphans() {
    return removesOrphans;
  }

  /** Tells whether the field is a list whose order is stored. */
  public boolean indexed() {
    return indexed;
  }

  /** Tells whether each member stores its own place in the list, in {@link #positionProperty}. */
  public boolean positionsOnMembers() {
    return indexed && storage != Storage.REFERENCES && !(opposite != null && opposite.many());
  }

  /** Returns the property of a member that holds its place in the list. */
  public String positionProperty() {
    return positionProperty;
  }

  /** Returns the order of the members' entities, or null to keep the order that they come in. */
  public @Nullable Comparator<Entity> order() {
    return order;
  }

  /** Tells whether an entity directly under the owner belongs to this {@code CHILDREN} field. */
  public boolean holds(Entity child) {
    if (!holder()) {
      return true;
    }
    Object relation = child.get(RELATION_PROPERTY);
    return relation == null
        ? target().owningRelations().size() == 1
        : relation.equals(qualifiedName);
  }

  /** Returns the key of the owner that this {@code OWNER} field of an entity holds, or null. */
  public @Nullable Key ownerOf(Entity child) {
    Key parent = child.key().parent();
    boolean owns =
        parent != null
            && parent.kind().equals(target().kind())
            && (opposite == null || opposite.holds(child));
    return owns ? parent : null;
  }

  @Override
  public boolean mutable() {
    return many();
  }

  void link(EntityMapping target) {
    this.target = target;
  }

  void pair(RelationField other) {
    opposite = other;
    other.opposite = this;
  }

  void orderBy(@Nullable Comparator<Entity> order) {
    this.order = order;
  }

  void storeAs(Storage storage) {
    this.storage = storage;
  }
}

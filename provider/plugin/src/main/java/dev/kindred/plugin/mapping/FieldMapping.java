package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.mapping.value.Container;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A persistent field or property, or the elements or keys of one. Fields form a tree under their
 * entity class. Those below a collection or map are stored as lists, with one row per element.
 */
public abstract sealed class FieldMapping
    permits IdField,
        ValueField,
        EmbeddedField,
        PluralField,
        CounterField,
        RelationField,
        UnstoredField {
  /** The row of a field that is not stored in a list. */
  public static final int NO_ROW = -1;

  final MemberDescription description;
  private final Class<?> type;
  private final int number;
  private final int ordinal;
  private final String property;
  private final @Nullable MemberAccessor accessor;
  private final @Nullable Object emptyValue;

  // Set while the tree is built.
  private @Nullable FieldMapping within;
  @Nullable Class<?> onlyIn;
  private boolean repeated;
  private List<RelationField> relations = List.of();

  FieldMapping(Site site) {
    this.description = site.member();
    this.type = site.type();
    this.number = site.number();
    this.ordinal = site.ordinal();
    this.property = site.property().intern();
    this.accessor = site.accessor();
    this.emptyValue = Array.get(Array.newInstance(type, 1), 0);
  }

  /** Returns the name that Java code and queries use. */
  public final String name() {
    return description.name();
  }

  /** Returns the declared type, with its type variables resolved. */
  public final Class<?> type() {
    return type;
  }

  /**
   * Returns the number by which enhanced code names the entity's own field that this is, or lies
   * in.
   */
  public final int number() {
    return number;
  }

  /** Returns the position among all fields of the class, nested ones included. */
  public final int ordinal() {
    return ordinal;
  }

  /** Returns the name of the entity property, with the path of embedded fields before it. */
  public final String property() {
    return property;
  }

  /** Returns the field that this one lies in, or null if it is the entity's own. */
  public final @Nullable FieldMapping within() {
    return within;
  }

  /** Tells whether the field lies in the elements or keys of a collection or map. */
  public final boolean repeated() {
    return repeated;
  }

  /** Tells whether the field is the id, a part of it, or inside either. */
  public final boolean isId() {
    return within != null ? within.isId() : description.role() == MemberDescription.Role.ID;
  }

  /** Returns the join or collection table that the mapping names, or null. */
  public final @Nullable String table() {
    Plurality plurality = description.plurality();
    return plurality == null ? null : plurality.table();
  }

  /** Returns the fields directly inside this one. */
  public List<FieldMapping> parts() {
    return List.of();
  }

  /** Returns this field and all inside it, each before its parts. */
  public final Stream<FieldMapping> tree() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(FieldMapping::tree));
  }

  /** Returns the relations in {@link #tree}. */
  public final List<RelationField> relations() {
    return relations;
  }

  /** Tells whether a collection or map in the field holds entities, which it may hash. */
  public final boolean gathersEntities() {
    return !relations.isEmpty()
        && relations.stream().anyMatch(relation -> relation.many() || relation.repeated());
  }

  /**
   * Returns the field's value in an entity, without loading anything. For a {@link #repeated} field
   * that is a list of the values in memory, without nulls.
   */
  public final @Nullable Object get(Object instance) {
    return within == null ? in(instance) : repeated ? valuesIn(instance) : in(within.get(instance));
  }

  /** Returns the field's value in the object that has it directly, which may be absent. */
  public final @Nullable Object in(@Nullable Object holder) {
    return holder == null || accessor == null || !isIn(holder) ? null : accessor.get(holder);
  }

  /** Tells whether an object has the field, which may be one of an embedded subclass. */
  public final boolean isIn(@Nullable Object holder) {
    return holder != null && (onlyIn == null || onlyIn.isInstance(holder));
  }

  /** Sets the field in an entity without marking it as changed. Null sets a primitive to zero. */
  public final void set(Object instance, @Nullable Object value) {
    if (within == null) {
      requireNonNull(accessor).set(instance, value == null ? emptyValue : value);
      return;
    }
    Object holder = within.get(instance);
    Object changed =
        holder == null && value == null ? null : ((EmbeddedField) within).with(holder, this, value);
    if (changed != holder) {
      within.set(instance, changed);
    }
  }

  /**
   * Returns a new Java value for what an entity holds, in a row of its lists or in {@link #NO_ROW}.
   */
  public abstract @Nullable Object read(Entity entity, int row, References references);

  /** Returns the stored value in a row, or in {@link #NO_ROW}. */
  public final @Nullable Object storedIn(Entity entity, int row) {
    Object stored = entity.get(property);
    if (row == NO_ROW) {
      return stored;
    }
    List<?> rows = Container.asList(stored);
    return row < rows.size() ? rows.get(row) : null;
  }

  /** Returns an equal value that shares no mutable state with the given one. */
  public @Nullable Object copy(@Nullable Object value, Substitution entities) {
    return value;
  }

  /** Tells whether the value is reached through a getter, which runs the application's code. */
  public final boolean hasGetter() {
    return description.member() instanceof Method;
  }

  /** Tells whether null is refused. */
  public final boolean required() {
    return description.columns().required()
        && description.columns().insertable()
        && (accessor != null || description.plurality() == null);
  }

  /** Tells whether the field's value is written with a new object. */
  public final boolean insertable() {
    return isId() || description.columns().insertable();
  }

  /** Tells whether changes to the field are written. */
  public final boolean updatable() {
    return !isId() && description.columns().updatable();
  }

  /** Tells whether the value can change without the field being assigned. */
  public abstract boolean mutable();

  /** Returns the name of the column, as the mapping gives it or by default. */
  public final String column() {
    return description.columns().names().isEmpty() ? name() : description.columns().names().get(0);
  }

  final @Nullable Object emptyValue() {
    return emptyValue;
  }

  /** Makes this field the one that another lies in. */
  final void adopt(FieldMapping part) {
    part.within = this;
    if (!(this instanceof EmbeddedField)) {
      part.tree().forEach(inner -> inner.repeated = true);
    }
  }

  /** Notes the relations, once it is settled where each is stored. */
  final void findRelations() {
    relations =
        tree().filter(RelationField.class::isInstance).map(RelationField.class::cast).toList();
  }

  private List<?> valuesIn(Object instance) {
    Stream<?> holders = within == null ? Stream.of(instance) : within.valuesIn(instance).stream();
    Stream<?> values =
        accessor != null
            ? holders.map(this::in)
            : holders
                .filter(container -> !(container instanceof Loadable lazy) || lazy.isLoaded())
                .flatMap(
                    container ->
                        (within instanceof PluralField plural && plural.element() == this
                                ? Container.values(container)
                                : Container.keys(container))
                            .stream());
    return values.filter(Objects::nonNull).toList();
  }

  @Override
  public final String toString() {
    return description.toString();
  }
}

package dev.kindred.plugin.mapping;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties that every entity of a class gets, in a fixed order. */
public final class EntityLayout {
  /**
   * A field and its place among the properties.
   *
   * @param columns the fields of the properties from {@code position} on that it fills, nested ones
   *     included
   * @param components the slots of an embedded object's fields
   * @param derived whether the value follows other properties, rather than the field
   */
  public record Slot(
      FieldMapping field,
      int position,
      List<FieldMapping> columns,
      List<Slot> components,
      boolean derived) {}

  private final List<FieldMapping> columns = new ArrayList<>();
  private final List<Slot> slots;
  private final List<Mirror> mirrors;
  private final Set<FieldMapping> constrained;
  private final @Nullable String className;
  private final PropertyNames names;
  private final Map<List<String>, PropertyNames> extendedNames = new ConcurrentHashMap<>();

  /**
   * Lays a class out.
   *
   * @param constrained fields that a unique constraint names, and that so need a property
   */
  EntityLayout(EntityMapping mapping, Set<FieldMapping> constrained, List<Mirror> mirrors) {
    this.constrained = constrained;
    this.mirrors = mirrors;
    this.slots =
        slotsOf(
            Stream.concat(
                    mapping.fields().stream(),
                    mirrors.stream().map(Mirror::field).filter(field -> field.number() < 0))
                .toList());
    this.className = mapping.superMapping() == null ? null : mapping.name();
    this.names =
        PropertyNames.of(
            Stream.concat(
                    columns.stream().map(FieldMapping::property),
                    className == null ? Stream.empty() : Stream.of(EntityMapping.CLASS_PROPERTY))
                .toList());
  }

  private List<Slot> slotsOf(List<FieldMapping> fields) {
    List<Slot> found = new ArrayList<>();
    for (FieldMapping field : fields.stream().filter(this::hasProperty).toList()) {
      int position = columns.size();
      List<Slot> components = List.of();
      if (field instanceof EmbeddedField embedded) {
        columns.add(field);
        components = slotsOf(embedded.components());
      } else {
        // A plural field's elements have its property.
        field.tree().skip(field instanceof PluralField ? 1 : 0).forEach(columns::add);
      }
      boolean derived =
          field instanceof RelationField relation && relation.readOnly()
              || !field.insertable() && !field.updatable();
      found.add(
          new Slot(
              field,
              position,
              List.copyOf(columns.subList(position, columns.size())),
              components,
              derived));
    }
    return found;
  }

  private boolean hasProperty(FieldMapping field) {
    return field instanceof RelationField relation
        ? relation.storage() == RelationField.Storage.REFERENCES || constrained.contains(field)
        : field instanceof ValueField
            || field instanceof EmbeddedField
            || field instanceof PluralField;
  }

  /** Returns the slots of the entity's own fields. */
  public List<Slot> slots() {
    return slots;
  }

  /** Returns the field of each property, except for the class's. */
  List<FieldMapping> columns() {
    return columns;
  }

  /** Returns the read-only fields that show other fields' columns. */
  List<Mirror> mirrors() {
    return mirrors;
  }

  /** Returns the names of the properties. */
  public PropertyNames names() {
    return names;
  }

  /**
   * Returns an entity of one value per name and any further properties. It takes the array over.
   */
  public Entity entity(Key key, @Nullable Object[] values, Map<String, @Nullable Object> extras) {
    if (className != null) {
      values[values.length - 1] = className;
    }
    if (extras.isEmpty()) {
      return mirrored(Entity.of(key, names, values));
    }
    @Nullable Object[] all = Arrays.copyOf(values, values.length + extras.size());
    int next = values.length;
    for (Object extra : extras.values()) {
      all[next++] = extra;
    }
    return mirrored(
        Entity.of(
            key,
            extendedNames.computeIfAbsent(List.copyOf(extras.keySet()), this::namesWith),
            all));
  }

  /** Returns an entity whose read-only fields agree with the fields whose columns they show. */
  public Entity mirrored(Entity entity) {
    Entity result = entity;
    for (int i = 0; i < mirrors.size(); i++) {
      Mirror mirror = mirrors.get(i);
      Object value = mirror.value().apply(entity);
      if (!Objects.equals(value, entity.get(mirror.field().property()))) {
        result = result.toBuilder().set(mirror.field().property(), value).build();
      }
    }
    return result;
  }

  private PropertyNames namesWith(List<String> extras) {
    return PropertyNames.of(
        Stream.concat(IntStream.range(0, names.size()).mapToObj(names::get), extras.stream())
            .toList());
  }
}

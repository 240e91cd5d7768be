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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties that every entity of a class gets, in a fixed order. */
public final class EntityLayout {
  /**
   * One property and the rules for its value.
   *
   * @param within the embedded field that the property belongs to, or null
   */
  public record Slot(FieldMapping field, @Nullable EmbeddedField within, boolean updatable) {

    /** Tells whether a value is what an entity holds, or is what the field loads that as. */
    public boolean matches(@Nullable Object value, Entity stored) {
      if (Objects.equals(value, stored.get(field.property()))) {
        return true;
      } else if (field instanceof EmbeddedField embedded) {
        return embedded.isPresent(stored) == (value != null);
      } else if (field instanceof ValueField plain && value != null) {
        Object loaded = plain.read(stored);
        return value.equals(
            plain.converter().toStored(loaded == null ? field.emptyValue() : loaded));
      }
      return false;
    }
  }

  private final List<Slot> slots = new ArrayList<>();
  private final PropertyNames names;
  private final Map<List<String>, PropertyNames> extendedNames = new ConcurrentHashMap<>();

  /**
   * Lays a class out.
   *
   * @param mirrored owner fields that a unique constraint names, and that so need a property
   */
  EntityLayout(EntityMapping mapping, Set<FieldMapping> mirrored) {
    for (FieldMapping field : mapping.fields()) {
      if (field instanceof RelationField relation) {
        if (relation.storage() == RelationField.Storage.REFERENCES || mirrored.contains(field)) {
          add(field, null);
        }
      } else if (field instanceof ValueField || field instanceof EmbeddedField) {
        add(field, null);
      }
    }
    names = PropertyNames.of(slots.stream().map(slot -> slot.field().property()).toList());
  }

  private void add(FieldMapping field, @Nullable EmbeddedField within) {
    slots.add(new Slot(field, within, Members.updatable(field.metadata)));
    if (field instanceof EmbeddedField embedded) {
      embedded.components().forEach(component -> add(component, embedded));
    }
  }

  /** Returns the slots. An embedded field's is followed by those of its components. */
  public List<Slot> slots() {
    return slots;
  }

  /** Returns the names of the slots' properties. */
  public PropertyNames names() {
    return names;
  }

  /**
   * Returns an entity of one value per slot and any further properties. It takes the array over.
   */
  public Entity entity(Key key, @Nullable Object[] values, Map<String, @Nullable Object> extras) {
    if (extras.isEmpty()) {
      return Entity.of(key, names, values);
    }
    @Nullable Object[] all = Arrays.copyOf(values, values.length + extras.size());
    int next = values.length;
    for (Object extra : extras.values()) {
      all[next++] = extra;
    }
    return Entity.of(
        key, extendedNames.computeIfAbsent(List.copyOf(extras.keySet()), this::namesWith), all);
  }

  private PropertyNames namesWith(List<String> extras) {
    Stream<String> own = slots.stream().map(slot -> slot.field().property());
    return PropertyNames.of(Stream.concat(own, extras.stream()).toList());
  }
}

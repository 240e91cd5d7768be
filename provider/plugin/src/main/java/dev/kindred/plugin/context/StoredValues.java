package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** Turns the values of one object's fields into stored ones. */
record StoredValues(ManagedObject object, CurrentMembers currentMembers) {
  /**
   * Returns the stored form of one value: itself converted, an embedded object's marker or a
   * reference.
   */
  @Nullable Object of(FieldMapping field, @Nullable Object value) {
    if (field instanceof ValueField plain) {
      return plain.toStored(value);
    } else if (field instanceof EmbeddedField embedded) {
      return embedded.toStored(value);
    }
    return value == null ? null : currentMembers.referenceOf(object, (RelationField) field, value);
  }

  /** Returns one list for each field in a collection or map, with one row per element. */
  List<List<@Nullable Object>> columns(FieldMapping field, @Nullable Object container) {
    List<@Nullable Object> keys = new ArrayList<>(Container.keys(container));
    List<@Nullable Object> values = new ArrayList<>(Container.values(container));
    for (int row = keys.size() - 1; row >= 0 && !field.relations().isEmpty(); row--) {
      if (hasDroppedOut(keys.get(row)) || hasDroppedOut(values.get(row))) {
        keys.remove(row);
        values.remove(row);
      }
    }
    List<List<@Nullable Object>> columns = new ArrayList<>();
    add(field instanceof PluralField plural ? plural.element() : field, values, columns);
    FieldMapping key =
        field instanceof PluralField plural ? plural.key() : ((RelationField) field).key();
    if (key != null) {
      add(key, keys, columns);
    }
    return columns;
  }

  /** Returns the properties with which a member holds its map key. */
  Map<String, @Nullable Object> keyProperties(FieldMapping key, @Nullable Object value) {
    List<List<@Nullable Object>> columns = new ArrayList<>();
    add(key, Collections.singletonList(value), columns);
    Iterator<List<@Nullable Object>> next = columns.iterator();
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    key.tree().forEach(part -> properties.put(part.property(), next.next().get(0)));
    return properties;
  }

  private void add(
      FieldMapping field, List<@Nullable Object> values, List<List<@Nullable Object>> columns) {
    List<@Nullable Object> column = new ArrayList<>(values.size());
    values.forEach(value -> column.add(of(field, value)));
    columns.add(column);
    for (FieldMapping component :
        field instanceof EmbeddedField embedded ? embedded.components() : List.<FieldMapping>of()) {
      List<@Nullable Object> parts = new ArrayList<>(values.size());
      for (Object holder : values) {
        parts.add(component.in(holder));
        if (component.isIn(holder) && component.required() && parts.get(parts.size() - 1) == null) {
          throw SlotValues.missing(object, component);
        }
      }
      add(component, parts, columns);
    }
  }

  private boolean hasDroppedOut(@Nullable Object value) {
    return value instanceof Persistable && object.unitOfWork().context().hasDroppedOut(value);
  }
}

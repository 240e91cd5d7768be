package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A collection, array or map of values or embedded objects. Each field inside it is stored as a
 * list with one row per element; the element's own property is this field's.
 */
public final class PluralField extends FieldMapping {
  private final Container container;
  private final FieldMapping element;
  private final @Nullable FieldMapping key;
  private final boolean neverNull;
  private final List<FieldMapping> columns;
  private @Nullable Ordering order;

  /**
   * Maps a container.
   *
   * @param neverNull whether null loads as an empty container, as JPA's element collections do
   */
  PluralField(
      Site site,
      Container container,
      FieldMapping element,
      @Nullable FieldMapping key,
      boolean neverNull) {
    super(site);
    this.container = container;
    this.element = element;
    this.key = key;
    this.neverNull = neverNull;
    this.columns = parts().stream().flatMap(FieldMapping::tree).toList();
    parts().forEach(this::adopt);
  }

  /** Returns the elements, or a map's values: a {@link ValueField} or an {@link EmbeddedField}. */
  public FieldMapping element() {
    return element;
  }

  /** Returns a map's keys, which may also be a {@link RelationField}, or null for a collection. */
  public @Nullable FieldMapping key() {
    return key;
  }

  /** Tells whether the order of the elements is part of the value. */
  public boolean indexed() {
    return order == null && key == null && !Set.class.isAssignableFrom(type());
  }

  /** Tells whether null and an empty container are the same. */
  public boolean neverNull() {
    return neverNull;
  }

  @Override
  public List<FieldMapping> parts() {
    return key == null ? List.of(element) : List.of(element, key);
  }

  /** Returns the number of elements that an entity holds, or -1 if it holds null. */
  public int size(Entity entity) {
    int size = neverNull ? 0 : -1;
    for (FieldMapping column : columns) {
      Object stored = entity.get(column.property());
      size = stored == null ? size : Math.max(size, Container.asList(stored).size());
    }
    return size;
  }

  @Override
  public @Nullable Object read(Entity entity, int noRow, References references) {
    int size = size(entity);
    if (size < 0) {
      return type() == Optional.class ? Optional.empty() : null;
    }
    List<@Nullable Object> keys = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>(size);
    int[] sorted = order == null ? null : order.rows(entity, size);
    for (int i = 0; i < size; i++) {
      int row = sorted == null ? i : sorted[i];
      Object mapKey = key == null ? null : key.read(entity, row, references);
      // An entry goes when the entity that is its key does.
      if (key == null || mapKey != null || key.storedIn(entity, row) == null) {
        keys.add(mapKey);
        values.add(element.read(entity, row, references));
      }
    }
    return container.make(keys, values);
  }

  @Override
  public @Nullable Object copy(@Nullable Object value, Substitution entities) {
    return value == null
        ? null
        : container.make(
            Container.keys(value).stream()
                .map(each -> requireNonNull(key).copy(each, entities))
                .toList(),
            Container.values(value).stream().map(each -> element.copy(each, entities)).toList());
  }

  void orderBy(Ordering order) {
    this.order = order;
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

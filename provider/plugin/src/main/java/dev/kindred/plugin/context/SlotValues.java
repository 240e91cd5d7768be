package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityLayout;
import dev.kindred.plugin.mapping.EntityLayout.Slot;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import dev.kindred.plugin.mapping.value.Container;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object's fields as the values of its entity's properties. */
public final class SlotValues {
  private final ManagedObject object;
  private final CurrentMembers currentMembers;
  private final StoredValues conversion;
  private final @Nullable Entity stored;
  private final @Nullable Object[] values;
  private @Nullable FieldMapping missing;
  private boolean changed;

  SlotValues(ManagedObject object, CurrentMembers currentMembers) {
    EntityLayout layout = object.mapping().layout();
    this.object = object;
    this.currentMembers = currentMembers;
    this.conversion = new StoredValues(object, currentMembers);
    this.stored = object.stored();
    this.values = new Object[layout.names().size()];
    for (Slot slot : layout.slots()) {
      if (slot.derived() || stored != null && !object.isFieldLoaded(slot.field().number())) {
        keep(slot);
      } else {
        read(slot, object.instance());
      }
    }
  }

  /** Tells whether any basic or embedded field of a stored object differs from its entity. */
  public static boolean differ(ManagedObject object) {
    return new SlotValues(object, new CurrentMembers(object.unitOfWork())).changed;
  }

  /** Tells whether the values differ from the stored entity's. */
  boolean changed() {
    return changed;
  }

  /** Returns the values, after checking those that are required. */
  @Nullable Object[] checked() {
    if (missing != null) {
      throw missing(object, missing);
    }
    return values;
  }

  static RuntimeException missing(ManagedObject object, FieldMapping field) {
    String message = field + " of " + object + " is null, but its mapping requires a value.";
    return object
        .unitOfWork()
        .failures()
        .create(
            Problem.MISUSE,
            message,
            new ConstraintViolationException(message, object.reference()),
            object.instance());
  }

  /** Fills a slot from a holder that may be absent. */
  private void read(Slot slot, @Nullable Object holder) {
    FieldMapping field = slot.field();
    if (slot.derived() || isVersion(field) || stored != null && !field.updatable()) {
      keep(slot);
      return;
    }
    Object value = field.in(holder);
    if (field instanceof RelationField relation
        && stored != null
        && CurrentMembers.isUnloaded(object, relation)) {
      append(slot, relation);
    } else if (field instanceof PluralField
        || field instanceof RelationField relation && relation.keepsRows()) {
      readRows(slot, value);
    } else {
      Conversions earlier = Conversions.of(object, field);
      boolean known =
          earlier != null && stored != null && earlier.knows(stored.get(field.property()));
      Object converted =
          holder == null
              ? null
              : field instanceof RelationField relation && relation.many()
                  ? references(relation)
                  : earlier != null
                      ? earlier.toStored((ValueField) field, value)
                      : conversion.of(field, value);
      if (!field.insertable() && object.withholds(field, converted)) {
        keep(slot);
        return;
      } else if (converted == null && holder != null && field.required()) {
        missing = field;
      }
      values[slot.position()] = converted;
      changed |= stored == null || !matches(field, value, converted, stored, known);
      for (Slot component : slot.components()) {
        read(component, component.field().isIn(value) ? value : null);
      }
    }
  }

  private void keep(Slot slot) {
    for (int i = 0; stored != null && i < slot.columns().size(); i++) {
      values[slot.position() + i] = stored.get(slot.columns().get(i).property());
    }
  }

  /**
   * Tells whether a value is what an entity holds, or is what the field loads that as.
   *
   * @param exact whether an unchanged value has been given its very stored form
   */
  private static boolean matches(
      FieldMapping field,
      @Nullable Object value,
      @Nullable Object converted,
      Entity stored,
      boolean exact) {
    if (Objects.equals(converted, stored.get(field.property()))) {
      return true;
    } else if (field instanceof EmbeddedField embedded) {
      return Objects.equals(converted, embedded.markerIn(stored, FieldMapping.NO_ROW));
    }
    return field instanceof ValueField plain
        && !exact
        && converted != null
        && Objects.equals(
            plain.isConverted() ? plain.comparable(value) : converted,
            plain.comparableIn(stored, FieldMapping.NO_ROW));
  }

  private void readRows(Slot slot, @Nullable Object container) {
    List<List<@Nullable Object>> columns = conversion.columns(slot.field(), container);
    boolean same = stored != null;
    for (int i = 0; i < columns.size(); i++) {
      values[slot.position() + i] = container == null ? null : columns.get(i);
      same =
          same
              && Objects.equals(
                  values[slot.position() + i],
                  requireNonNull(stored).get(slot.columns().get(i).property()));
    }
    if (!same && stored != null && sameRows(slot, container == null, columns, stored)) {
      keep(slot);
    } else {
      changed |= !same;
    }
  }

  /** Compares with the stored rows as they would load, and in any order unless the order counts. */
  private static boolean sameRows(
      Slot slot, boolean isNull, List<List<@Nullable Object>> columns, Entity stored) {
    PluralField plural = slot.field() instanceof PluralField field ? field : null;
    int size =
        plural != null
            ? plural.size(stored)
            : Container.asList(stored.get(slot.field().property())).size();
    if (size != (isNull && plural != null && !plural.neverNull() ? -1 : columns.get(0).size())) {
      return false;
    }
    List<List<@Nullable Object>> now =
        IntStream.range(0, size)
            .mapToObj(
                row ->
                    IntStream.range(0, columns.size())
                        .<@Nullable Object>mapToObj(
                            i -> comparable(slot.columns().get(i), columns.get(i).get(row)))
                        .toList())
            .toList();
    List<List<@Nullable Object>> before =
        IntStream.range(0, size)
            .mapToObj(
                row ->
                    slot.columns().stream()
                        .<@Nullable Object>map(column -> reloaded(column, stored, row))
                        .toList())
            .toList();
    return now.equals(before)
        || !(plural != null ? plural.indexed() : ((RelationField) slot.field()).indexed())
            && counted(now).equals(counted(before));
  }

  private static @Nullable Object comparable(FieldMapping column, @Nullable Object converted) {
    return converted != null && column instanceof ValueField plain && plain.isConverted()
        ? plain.comparable(plain.converter().fromStored(converted))
        : converted;
  }

  private static @Nullable Object reloaded(FieldMapping column, Entity stored, int row) {
    if (column instanceof EmbeddedField embedded) {
      return embedded.markerIn(stored, row);
    }
    boolean absent =
        column.within() instanceof EmbeddedField holder && !holder.isPresent(stored, row);
    return column instanceof ValueField plain && !absent
        ? plain.comparableIn(stored, row)
        : column.storedIn(stored, row);
  }

  private static Map<Object, Long> counted(List<?> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  /**
   * A collection that is not loaded keeps its references, and gains those of the objects appended
   * to it.
   */
  private void append(Slot slot, RelationField field) {
    keep(slot);
    List<Key> appended = currentMembers.appended(object, field);
    if (!appended.isEmpty()) {
      List<Key> listed = field.listedIn(requireNonNull(stored));
      List<Key> all =
          field.withoutRepeats(Stream.concat(listed.stream(), appended.stream()).toList());
      values[slot.position()] = all;
      changed |= all.size() != listed.size();
    }
  }

  private @Nullable Object references(RelationField field) {
    List<Key> members = currentMembers.of(object, field);
    if (stored != null) {
      List<Key> listed = field.listedIn(stored);
      boolean keepsOrder = List.class.isAssignableFrom(field.type()) && field.order() == null;
      if (listed.equals(members)
          || !keepsOrder && MemberChange.between(object, field, listed, members) == null) {
        return stored.get(field.property());
      }
    }
    return members;
  }

  private boolean isVersion(FieldMapping field) {
    VersionMapping version = object.mapping().version();
    return version != null && version.field() == field;
  }
}

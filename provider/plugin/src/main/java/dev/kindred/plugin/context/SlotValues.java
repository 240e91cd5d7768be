package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityLayout;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an object's fields as the values of its entity's slots. */
public final class SlotValues {
  private final ManagedObject object;
  private final CurrentMembers currentMembers;
  private final List<EntityLayout.Slot> slots;
  private final @Nullable Entity stored;
  private final @Nullable Object[] values;
  private int next;
  private boolean changed;

  SlotValues(ManagedObject object, CurrentMembers currentMembers) {
    this.object = object;
    this.currentMembers = currentMembers;
    this.slots = object.mapping().layout().slots();
    this.stored = object.stored();
    this.values = new Object[slots.size()];
    while (next < values.length) {
      FieldMapping field = slots.get(next).field();
      read(object.instance(), object.isFieldLoaded(field.number()));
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
    PropertyNames names = object.mapping().layout().names();
    for (int i = 0; i < values.length; i++) {
      EntityLayout.Slot slot = slots.get(i);
      if (values[i] == null
          && slot.field().required()
          && !isVersion(slot.field())
          && (slot.within() == null
              ? object.isFieldLoaded(slot.field().number())
              : values[names.indexOf(slot.within().property())] != null)) {
        throw missing(object, slot.field());
      }
    }
    return values;
  }

  static RuntimeException missing(ManagedObject object, FieldMapping field) {
    return object
        .unitOfWork()
        .failures()
        .create(
            Problem.MISUSE,
            field + " of " + object + " is null, but its mapping requires a value.",
            null,
            object.instance());
  }

  /** Fills the next slot, and those of its components, from a holder that may be absent. */
  private void read(@Nullable Object holder, boolean loaded) {
    int position = next++;
    EntityLayout.Slot slot = slots.get(position);
    FieldMapping field = slot.field();
    boolean keep = stored != null && (!loaded || !slot.updatable() || isVersion(field));
    Object value = keep || holder == null ? null : field.get(holder);
    if (keep) {
      values[position] = requireNonNull(stored).get(field.property());
    } else {
      values[position] = holder == null ? null : toStored(field, value);
      changed |= stored == null || !slot.matches(values[position], stored);
    }
    if (field instanceof EmbeddedField embedded) {
      for (int i = 0; i < embedded.components().size(); i++) {
        read(value, !keep);
      }
    }
  }

  private @Nullable Object toStored(FieldMapping field, @Nullable Object value) {
    if (field instanceof ValueField plain) {
      return plain.converter().toStored(value);
    } else if (!(field instanceof RelationField relation)) {
      return value == null ? null : Boolean.TRUE;
    } else if (stored != null && CurrentMembers.isUnloaded(object, relation)) {
      return stored.get(field.property());
    } else {
      return references(relation);
    }
  }

  private @Nullable Object references(RelationField field) {
    List<Key> members = currentMembers.of(object, field);
    boolean keepsOrder = List.class.isAssignableFrom(field.type()) && field.order() == null;
    if (field.many() && stored != null) {
      List<Key> listed = StoredMembers.listed(stored, field);
      if (listed.equals(members)
          || !keepsOrder && MemberChange.between(object, field, listed, members) == null) {
        return stored.get(field.property());
      }
    }
    return field.many() ? members : members.isEmpty() ? null : members.get(0);
  }

  private boolean isVersion(FieldMapping field) {
    VersionMapping version = object.mapping().version();
    return version != null && version.field() == field;
  }
}

package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.value.ShallowState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what one field's attribute converter has given, so that it runs once for each value and
 * not at every flush. Converters may be slow, as those that encrypt are.
 */
final class Conversions {
  /** The state of a Java value, and a stored form of it. */
  private record Pair(Object state, @Nullable Object stored) {}

  private @Nullable Pair settled;
  private @Nullable Pair latest;

  /** Returns the memory of a field, or null if it is not an entity's own converted field. */
  static @Nullable Conversions of(ManagedObject object, FieldMapping field) {
    if (!(field instanceof ValueField plain && plain.isConverted() && field.within() == null)) {
      return null;
    } else if (object.baseline(field) instanceof Conversions known) {
      return known;
    }
    Conversions fresh = new Conversions();
    object.setBaseline(field, fresh);
    return fresh;
  }

  void loaded(@Nullable Object value, @Nullable Object stored) {
    Object state = stored == null ? null : ShallowState.of(value);
    settled = state == null ? null : new Pair(state, stored);
    latest = null;
  }

  /** Tells whether it is known which value a stored form stands for. */
  boolean knows(@Nullable Object stored) {
    if (latest != null && Objects.equals(latest.stored, stored)) {
      settled = latest;
    }
    return settled != null && Objects.equals(settled.stored, stored);
  }

  @Nullable Object toStored(ValueField field, @Nullable Object value) {
    Object state = ShallowState.of(value);
    if (state == null) {
      return field.toStored(value);
    } else if (settled != null && settled.state.equals(state)) {
      return settled.stored;
    } else if (latest == null || !latest.state.equals(state)) {
      latest = new Pair(state, field.toStored(value));
    }
    return latest.stored;
  }
}

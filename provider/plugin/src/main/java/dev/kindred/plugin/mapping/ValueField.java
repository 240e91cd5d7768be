package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.ValueType;
import dev.kindred.plugin.mapping.value.ApplicationConverter;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field, element or map key that is stored as one value. */
public final class ValueField extends FieldMapping {
  private final ValueConverter converter;
  private final boolean unindexed;

  ValueField(Site site, ValueConverter converter, boolean unindexed) {
    super(site);
    this.converter = converter;
    this.unindexed = unindexed;
  }

  /** Returns the converter between the field's values and stored ones. */
  public ValueConverter converter() {
    return converter;
  }

  /** Tells whether the property is kept out of automatic indexes. */
  public boolean unindexed() {
    return unindexed;
  }

  /** Returns the stored form of a value. */
  public @Nullable Object toStored(@Nullable Object value) {
    try {
      return converter.toStored(value);
    } catch (RuntimeException e) {
      throw new MappingException(
          toString(),
          "holds a value that cannot be stored (" + e + ")",
          "Correct the value, the field's type or its converter",
          e);
    }
  }

  /** Returns what would be stored for the field after it was loaded from an entity. */
  public @Nullable Object reloaded(Entity entity, int row) {
    return toStored(loaded(entity, row));
  }

  /**
   * Returns what to compare a Java value by. That is its stored form, unless the application's
   * converter gives another one each time, as one that encrypts does.
   */
  public @Nullable Object comparable(@Nullable Object value) {
    Object stored = toStored(value);
    if (!isConverted() || Objects.equals(stored, toStored(value))) {
      return stored;
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /** Returns the {@link #comparable} form of the value that the field loads from an entity. */
  public @Nullable Object comparableIn(Entity entity, int row) {
    return comparable(loaded(entity, row));
  }

  /** Tells whether one of the application's converters makes the stored values. */
  public boolean isConverted() {
    return converter instanceof ApplicationConverter;
  }

  private @Nullable Object loaded(Entity entity, int row) {
    Object loaded = read(entity, row);
    return loaded == null ? emptyValue() : loaded;
  }

  /** Returns a new Java value for what an entity holds. */
  public @Nullable Object read(Entity entity, int row) {
    Object stored = storedIn(entity, row);
    try {
      return converter.fromStored(stored);
    } catch (RuntimeException e) {
      throw cannotHold(stored, "stored in " + entity.key(), e);
    }
  }

  /** Returns the error for a stored value that the converter has refused. */
  public MappingException cannotHold(@Nullable Object stored, String origin, Throwable cause) {
    return new MappingException(
        toString(),
        "of type %s cannot hold the %s %s"
            .formatted(type().getSimpleName(), ValueType.of(stored), origin),
        "Change the field's type, or correct the entity through the native API",
        cause);
  }

  @Override
  public @Nullable Object read(Entity entity, int row, References references) {
    return read(entity, row);
  }

  @Override
  public @Nullable Object copy(@Nullable Object value, Substitution entities) {
    return value != null && mutable() ? converter.fromStored(toStored(value)) : value;
  }

  @Override
  public boolean mutable() {
    return converter.mutable();
  }
}

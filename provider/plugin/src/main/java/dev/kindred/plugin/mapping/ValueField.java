package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.ValueType;
import dev.kindred.plugin.mapping.value.ValueConverter;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.jspecify.annotations.Nullable;

/** A field that is stored as one property: a scalar, or a collection, array or map of scalars. */
public final class ValueField extends FieldMapping {
  private final ValueConverter converter;
  private final boolean unindexed;

  ValueField(
      AbstractMemberMetaData metadata,
      String property,
      ValueConverter converter,
      boolean unindexed) {
    super(metadata, property);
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

  /** Returns a new Java value for what an entity holds. */
  public @Nullable Object read(Entity entity) {
    Object stored = entity.get(property());
    try {
      return converter.fromStored(stored);
    } catch (RuntimeException e) {
      MappingException failure =
          new MappingException(
              metadata,
              "of type %s cannot hold the %s stored in %s"
                  .formatted(type().getSimpleName(), ValueType.of(stored), entity.key()),
              "Change the field's type, or correct the entity through the native API");
      failure.initCause(e);
      throw failure;
    }
  }

  @Override
  public @Nullable Object copy(@Nullable Object value) {
    return mutable() ? converter.fromStored(converter.toStored(value)) : value;
  }

  @Override
  public boolean mutable() {
    return converter.mutable();
  }
}

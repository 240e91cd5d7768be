package dev.kindred.plugin.mapping.value;

import org.datanucleus.store.types.converters.TypeConverter;
import org.jspecify.annotations.Nullable;

/** Runs the application's attribute converter, and stores what that returns. */
public record ApplicationConverter(
    Class<?> javaType, TypeConverter<Object, Object> converter, ValueConverter result)
    implements ValueConverter {

  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    return result.toStored(converter.toDatastoreType(value));
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    return converter.toMemberType(result.fromStored(stored));
  }

  @Override
  public boolean mutable() {
    return !javaType.isEnum();
  }
}

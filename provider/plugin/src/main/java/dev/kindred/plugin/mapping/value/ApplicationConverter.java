package dev.kindred.plugin.mapping.value;

import dev.kindred.plugin.description.Conversion;
import org.jspecify.annotations.Nullable;

/** Runs the application's attribute converter, and stores what that returns. */
public record ApplicationConverter(Class<?> javaType, Conversion conversion, ValueConverter result)
    implements ValueConverter {
  @Override
  public Class<?> storedType() {
    return result.storedType();
  }

  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    return result.toStored(conversion.forward().apply(value));
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    return conversion.back().apply(result.fromStored(stored));
  }

  @Override
  public boolean mutable() {
    ValueConverter plain = ScalarTypes.of(javaType);
    return plain != null ? plain.mutable() : !javaType.isEnum();
  }
}

package dev.kindred.plugin.mapping.value;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts single values through a pair of functions that never see null. */
record ScalarConverter<J, S>(
    Class<J> javaType,
    Class<S> storedType,
    Function<J, ?> writer,
    Function<S, J> reader,
    boolean mutable)
    implements ValueConverter {

  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    return value == null ? null : writer.apply(javaType.cast(value));
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    return stored == null ? null : reader.apply(storedType.cast(stored));
  }
}

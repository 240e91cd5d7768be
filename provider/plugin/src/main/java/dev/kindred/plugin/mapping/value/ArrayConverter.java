package dev.kindred.plugin.mapping.value;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores an array of values as one multi-valued property. */
public record ArrayConverter(Class<?> javaType, ValueConverter elements) implements ValueConverter {
  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    List<@Nullable Object> stored = new ArrayList<>();
    for (int i = 0; i < Array.getLength(value); i++) {
      stored.add(elements.toStored(Array.get(value, i)));
    }
    return stored;
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    if (stored == null) {
      return null;
    }
    List<?> values = Containers.asList(stored);
    Object array = Array.newInstance(javaType.getComponentType(), values.size());
    for (int i = 0; i < values.size(); i++) {
      Array.set(array, i, elements.fromStored(values.get(i)));
    }
    return array;
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

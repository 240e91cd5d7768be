package dev.kindred.plugin.mapping.value;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores a map of values as one list: key, value, key, value.
 *
 * @param neverNull whether null loads as an empty map, as JPA's element collections do
 */
public record MapConverter(
    Class<?> javaType,
    Supplier<Map<@Nullable Object, @Nullable Object>> maps,
    ValueConverter keys,
    ValueConverter values,
    boolean neverNull)
    implements ValueConverter {

  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    List<@Nullable Object> stored = new ArrayList<>();
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
      stored.add(keys.toStored(entry.getKey()));
      stored.add(values.toStored(entry.getValue()));
    }
    return stored;
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    if (stored == null && !neverNull) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> map = maps.get();
    for (Iterator<?> entries = Containers.asList(stored).iterator(); entries.hasNext(); ) {
      map.put(keys.fromStored(entries.next()), values.fromStored(entries.next()));
    }
    return map;
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

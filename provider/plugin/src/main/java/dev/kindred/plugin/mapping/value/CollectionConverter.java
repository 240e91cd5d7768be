package dev.kindred.plugin.mapping.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores a collection of values as one multi-valued property.
 *
 * @param neverNull whether null loads as an empty collection, as JPA's element collections do
 */
public record CollectionConverter(
    Class<?> javaType,
    Supplier<Collection<@Nullable Object>> collections,
    ValueConverter elements,
    boolean neverNull)
    implements ValueConverter {

  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    List<@Nullable Object> stored = new ArrayList<>();
    for (Object element : (Collection<?>) value) {
      stored.add(elements.toStored(element));
    }
    return stored;
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    if (stored == null && !neverNull) {
      return null;
    }
    Collection<@Nullable Object> collection = collections.get();
    for (Object element : Containers.asList(stored)) {
      collection.add(elements.fromStored(element));
    }
    return collection;
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

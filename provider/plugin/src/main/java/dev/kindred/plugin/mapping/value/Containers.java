package dev.kindred.plugin.mapping.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes empty collections and maps that a field's declared type can hold. */
public final class Containers {
  private static final List<Supplier<Collection<@Nullable Object>>> COLLECTIONS =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          TreeSet::new,
          LinkedList::new,
          Vector::new,
          Stack::new);

  private static final List<Supplier<Map<@Nullable Object, @Nullable Object>>> MAPS =
      List.of(LinkedHashMap::new, TreeMap::new, Hashtable::new);

  private Containers() {}

  /** Returns the source of collections for a declared type, or null if there is none. */
  public static @Nullable Supplier<Collection<@Nullable Object>> collectionsFor(Class<?> type) {
    return firstFitting(COLLECTIONS, type);
  }

  /** Returns the source of maps for a declared type, or null if there is none. */
  public static @Nullable Supplier<Map<@Nullable Object, @Nullable Object>> mapsFor(Class<?> type) {
    return firstFitting(MAPS, type);
  }

  private static <T> @Nullable Supplier<T> firstFitting(List<Supplier<T>> sources, Class<?> type) {
    for (Supplier<T> source : sources) {
      if (type.isInstance(source.get())) {
        return source;
      }
    }
    return null;
  }

  /** Reads a stored value as a list, so that a field can be widened from one value to several. */
  public static List<?> asList(@Nullable Object stored) {
    if (stored == null) {
      return List.of();
    }
    return stored instanceof List<?> list ? list : List.of(stored);
  }
}

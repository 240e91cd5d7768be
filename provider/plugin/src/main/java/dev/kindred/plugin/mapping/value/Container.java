package dev.kindred.plugin.mapping.value;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and makes the collections, maps, arrays or optionals that a field's type can hold. */
public final class Container {
  private static final List<Supplier<Object>> PLAIN =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          TreeSet::new,
          LinkedList::new,
          Vector::new,
          Stack::new,
          ArrayDeque::new,
          PriorityQueue::new,
          CopyOnWriteArrayList::new,
          LinkedHashMap::new,
          TreeMap::new,
          Hashtable::new,
          Properties::new,
          ConcurrentHashMap::new);

  private final Class<?> type;
  private final Supplier<Object> empty;

  private Container(Class<?> type, Supplier<Object> empty) {
    this.type = type;
    this.empty = empty;
  }

  /** Returns the container for a declared type, or null if there is none. */
  public static @Nullable Container of(Class<?> type, @Nullable Comparator<Object> order) {
    if (type.isArray() || type == Optional.class) {
      return new Container(type, ArrayList::new);
    } else if (!Iterable.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) {
      return null;
    }
    Stream<Supplier<Object>> sorted =
        order == null
            ? Stream.empty()
            : Stream.of(() -> new TreeSet<>(order), () -> new TreeMap<>(order));
    return Stream.concat(sorted, PLAIN.stream())
        .filter(source -> type.isInstance(source.get()))
        .findFirst()
        .map(source -> new Container(type, source))
        .orElse(null);
  }

  /** Reads a stored value as a list, so that a field can be widened from one value to several. */
  public static List<?> asList(@Nullable Object stored) {
    if (stored == null) {
      return List.of();
    }
    return stored instanceof List<?> list ? list : List.of(stored);
  }

  /** Returns the elements of a container, or a map's values. */
  public static Collection<?> values(@Nullable Object container) {
    if (container == null) {
      return List.of();
    } else if (container instanceof Collection<?> collection) {
      return collection;
    } else if (container instanceof Map<?, ?> map) {
      return map.values();
    } else if (container instanceof Optional<?> optional) {
      return optional.stream().toList();
    }
    return IntStream.range(0, Array.getLength(container))
        .mapToObj(i -> Array.get(container, i))
        .toList();
  }

  /** Returns a map's keys, in the order of its values. Any other container has none. */
  public static Collection<?> keys(@Nullable Object container) {
    return container instanceof Map<?, ?> map ? map.keySet() : List.of();
  }

  /** Makes a collection or map hold what another one does, and tells whether it is either. */
  @SuppressWarnings("unchecked") // Both hold the values of one field.
  public static boolean refill(@Nullable Object container, Object contents) {
    if (container instanceof Map<?, ?> map) {
      map.clear();
      ((Map<Object, Object>) map).putAll((Map<?, ?>) contents);
    } else if (container instanceof Collection<?> collection) {
      collection.clear();
      ((Collection<Object>) collection).addAll((Collection<?>) contents);
    }
    return container instanceof Map || container instanceof Collection;
  }

  /**
   * Returns a new container of some values, which a map has under the keys at the same positions.
   */
  @SuppressWarnings("unchecked") // The container is new.
  public Object make(List<?> keys, List<?> values) {
    if (type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), values.size());
      for (int i = 0; i < values.size(); i++) {
        if (values.get(i) != null) {
          Array.set(array, i, values.get(i));
        }
      }
      return array;
    } else if (type == Optional.class) {
      return values.isEmpty() ? Optional.empty() : Optional.ofNullable(values.get(0));
    }
    Object container = empty.get();
    if (container instanceof Map<?, ?> map) {
      for (int i = 0; i < values.size(); i++) {
        ((Map<Object, Object>) map).put(keys.get(i), values.get(i));
      }
    } else {
      ((Collection<Object>) container).addAll(values);
    }
    return container;
  }
}

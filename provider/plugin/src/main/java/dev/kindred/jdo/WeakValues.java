package dev.kindred.jdo;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A map that lets its values be collected. Safe for many threads. Each manager makes several, and
 * making one of DataNucleus's or Caffeine's costs as much as a find. Its views are copies.
 */
final class WeakValues<K, V> extends AbstractMap<K, V> {
  private static final class Slot<V> extends WeakReference<V> {
    final Object key;

    Slot(Object key, V value, ReferenceQueue<V> collected) {
      super(value, collected);
      this.key = key;
    }
  }

  private final Map<K, Slot<V>> slots = new ConcurrentHashMap<>();
  private final ReferenceQueue<V> collected = new ReferenceQueue<>();

  @Override
  public @Nullable V get(Object key) {
    return valueOf(slots.get(key));
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public @Nullable V put(K key, V value) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      slots.remove(((Slot<?>) gone).key, gone);
    }
    return valueOf(slots.put(key, new Slot<>(key, value, collected)));
  }

  @Override
  public @Nullable V remove(Object key) {
    return valueOf(slots.remove(key));
  }

  @Override
  public void clear() {
    slots.clear();
  }

  /** Counts values that have just been collected, too. */
  @Override
  public int size() {
    return slots.size();
  }

  @Override
  public Collection<V> values() {
    List<V> alive = new ArrayList<>(slots.size());
    for (Slot<V> slot : slots.values()) {
      V value = slot.get();
      if (value != null) {
        alive.add(value);
      }
    }
    return alive;
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    Set<Entry<K, V>> alive = new HashSet<>();
    slots.forEach(
        (key, slot) -> {
          V value = slot.get();
          if (value != null) {
            alive.add(Map.entry(key, value));
          }
        });
    return alive;
  }

  private @Nullable V valueOf(@Nullable Slot<V> slot) {
    return slot == null ? null : slot.get();
  }
}

package dev.kindred.query;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Keeps prepared queries, and makes room by starting afresh. Safe for many threads. */
public final class QueryCache<K, V> {
  /** Well above the queries that an application has, unless it writes values into their text. */
  private static final int MOST_ENTRIES = 2_000;

  private final Map<K, V> entries = new ConcurrentHashMap<>();

  /** Starts an empty cache. */
  public QueryCache() {}

  /** Returns the value kept for a key, or makes and keeps it. */
  public V get(K key, Function<K, V> prepare) {
    V value = entries.get(key);
    if (value == null) {
      value = prepare.apply(key);
      if (entries.size() >= MOST_ENTRIES) {
        entries.clear();
      }
      entries.put(key, value);
    }
    return value;
  }
}

package dev.kindred.jpa;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.jpa.graph.EntityGraphs;
import dev.kindred.jpa.graph.GraphLoad;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PessimisticLockScope;
import jakarta.persistence.Timeout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the hints or options of a find, a refresh or a lock ask for. Other providers' have no
 * effect.
 */
record ReadOptions(LockModeType lockMode, Map<String, Object> hints) {
  static final ReadOptions NONE = new ReadOptions(LockModeType.NONE, Map.of());
  static final String LOCK_SCOPE = "jakarta.persistence.lock.scope";

  static ReadOptions of(@Nullable LockModeType lockMode, @Nullable Map<String, Object> hints) {
    return new ReadOptions(
        requireNonNullElse(lockMode, LockModeType.NONE), requireNonNullElse(hints, Map.of()));
  }

  static ReadOptions of(@Nullable LockModeType given, Object[] options) {
    Map<Class<?>, Object> byType = new HashMap<>();
    Map<String, Object> hints = new HashMap<>();
    for (Object option : options) {
      if (option instanceof Timeout timeout) {
        hints.put(PersistenceConfiguration.LOCK_TIMEOUT, timeout.milliseconds());
      } else if (option instanceof PessimisticLockScope) {
        hints.put(LOCK_SCOPE, option);
      }
      if (option instanceof Enum<?>
          && !byType.computeIfAbsent(option.getClass(), unused -> option).equals(option)) {
        throw new IllegalArgumentException(
            "The options " + Arrays.toString(options) + " contradict each other.");
      }
    }
    return of((LockModeType) byType.getOrDefault(LockModeType.class, given), hints);
  }

  /** Returns the load of the graph among the hints, or null. */
  @Nullable GraphLoad graph(EntityGraphs graphs) {
    for (Map.Entry<String, Object> hint : hints.entrySet()) {
      GraphLoad load = GraphLoad.ofHint(hint.getKey(), hint.getValue(), graphs);
      if (load != null) {
        return load;
      }
    }
    return null;
  }
}

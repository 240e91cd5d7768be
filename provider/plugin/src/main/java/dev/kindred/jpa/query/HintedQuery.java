package dev.kindred.jpa.query;

import dev.kindred.jpa.KindredEntityManager;
import dev.kindred.jpa.graph.GraphLoad;
import dev.kindred.plugin.query.QueryOptions;
import dev.kindred.query.bind.BoundQuery;
import jakarta.persistence.CacheRetrieveMode;
import jakarta.persistence.CacheStoreMode;
import jakarta.persistence.TypedQuery;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The hints of a query. The cache modes have no shared cache to act on, and the hints of other
 * providers are kept without effect, as JPA requires.
 */
abstract class HintedQuery<X> extends ParameterizedQuery<X> {
  private static final String TIMEOUT = "jakarta.persistence.query.timeout";
  private static final String RETRIEVE_MODE = "jakarta.persistence.cache.retrieveMode";
  private static final String STORE_MODE = "jakarta.persistence.cache.storeMode";

  final KindredEntityManager manager;
  final QueryOptions options = new QueryOptions();
  private final Map<String, Object> hints = new HashMap<>();
  @Nullable GraphLoad graph;

  HintedQuery(KindredEntityManager manager, CompiledQuery compiled, BoundQuery first) {
    super(compiled, first);
    this.manager = manager;
  }

  @Override
  public TypedQuery<X> setHint(String name, @Nullable Object value) {
    options.set(name, value);
    if (GraphLoad.isHint(name)) {
      graph = GraphLoad.ofHint(name, value, manager.getEntityManagerFactory().graphs());
      hints.keySet().removeIf(GraphLoad::isHint);
    }
    if (value == null) {
      hints.remove(name);
    } else {
      hints.put(name, checked(name, value));
    }
    return changed();
  }

  private static Object checked(String name, Object value) {
    return switch (name) {
      case TIMEOUT -> milliseconds(value);
      case RETRIEVE_MODE -> CacheRetrieveMode.valueOf(value.toString());
      case STORE_MODE -> CacheStoreMode.valueOf(value.toString());
      default -> value;
    };
  }

  private static Integer milliseconds(Object value) {
    if (!value.toString().matches("\\d{1,9}") && !(value instanceof Integer count && count >= 0)) {
      throw new IllegalArgumentException(
          TIMEOUT + " must be a number of milliseconds, not " + value);
    }
    return Integer.valueOf(value.toString());
  }

  @Override
  final void requireOpen(boolean dooming) {
    if (!manager.isOpen()) {
      RuntimeException closed = new IllegalStateException("The EntityManager is closed.");
      throw dooming ? manager.failed(closed) : closed;
    }
  }

  @Override
  public Map<String, Object> getHints() {
    requireOpen(true);
    return new HashMap<>(hints);
  }

  @Override
  public TypedQuery<X> setTimeout(@Nullable Integer timeout) {
    return setHint(TIMEOUT, timeout);
  }

  @Override
  public @Nullable Integer getTimeout() {
    return (Integer) hints.get(TIMEOUT);
  }

  /** Returns how long a run may take, or null for no limit, which JDBC writes as 0. */
  final @Nullable Duration timeout() {
    Object given = hints.containsKey(TIMEOUT) ? hints.get(TIMEOUT) : manager.setting(TIMEOUT);
    Integer timeout = given == null ? null : milliseconds(given);
    return timeout == null || timeout == 0 ? null : Duration.ofMillis(timeout);
  }

  @Override
  public TypedQuery<X> setCacheRetrieveMode(CacheRetrieveMode mode) {
    return setHint(RETRIEVE_MODE, mode);
  }

  @Override
  public CacheRetrieveMode getCacheRetrieveMode() {
    return hints.get(RETRIEVE_MODE) instanceof CacheRetrieveMode mode
        ? mode
        : manager.getCacheRetrieveMode();
  }

  @Override
  public TypedQuery<X> setCacheStoreMode(CacheStoreMode mode) {
    return setHint(STORE_MODE, mode);
  }

  @Override
  public CacheStoreMode getCacheStoreMode() {
    return hints.get(STORE_MODE) instanceof CacheStoreMode mode
        ? mode
        : manager.getCacheStoreMode();
  }
}

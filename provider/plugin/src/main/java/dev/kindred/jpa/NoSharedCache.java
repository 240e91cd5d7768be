package dev.kindred.jpa;

import jakarta.persistence.Cache;
import jakarta.persistence.PersistenceException;

/** The second-level cache of a factory that has none: it never contains anything. */
enum NoSharedCache implements Cache {
  INSTANCE;

  @Override
  public boolean contains(Class<?> type, Object id) {
    return false;
  }

  @Override
  public void evict(Class<?> type, Object id) {}

  @Override
  public void evict(Class<?> type) {}

  @Override
  public void evictAll() {}

  @Override
  public <T> T unwrap(Class<T> type) {
    if (!type.isInstance(this)) {
      throw new PersistenceException(
          "Kindred has no shared cache to unwrap as " + type.getName() + ".");
    }
    return type.cast(this);
  }
}

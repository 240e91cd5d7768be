package dev.kindred.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.FindOption;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockOption;
import jakarta.persistence.RefreshOption;
import jakarta.persistence.criteria.CriteriaBuilder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@code EntityManager} that only restate others. Hints are ignored, as JPA allows.
 */
interface EntityManagerOverloads extends EntityManager {
  @Override
  default <T> @Nullable T find(Class<T> type, Object id) {
    return find(type, id, LockModeType.NONE);
  }

  @Override
  default <T> @Nullable T find(Class<T> type, Object id, Map<String, Object> hints) {
    return find(type, id, LockModeType.NONE);
  }

  @Override
  default <T> @Nullable T find(
      Class<T> type, Object id, LockModeType lockMode, Map<String, Object> hints) {
    return find(type, id, lockMode);
  }

  @Override
  default <T> @Nullable T find(Class<T> type, Object id, FindOption... options) {
    return find(type, id, lockModeAmong(options));
  }

  @Override
  default void lock(Object entity, LockModeType lockMode, Map<String, Object> hints) {
    lock(entity, lockMode);
  }

  @Override
  default void lock(Object entity, LockModeType lockMode, LockOption... options) {
    lock(entity, lockMode);
  }

  @Override
  default void refresh(Object entity) {
    refresh(entity, LockModeType.NONE);
  }

  @Override
  default void refresh(Object entity, Map<String, Object> hints) {
    refresh(entity, LockModeType.NONE);
  }

  @Override
  default void refresh(Object entity, LockModeType lockMode, Map<String, Object> hints) {
    refresh(entity, lockMode);
  }

  @Override
  default void refresh(Object entity, RefreshOption... options) {
    refresh(entity, lockModeAmong(options));
  }

  @Override
  default Object getDelegate() {
    return unwrap(EntityManager.class);
  }

  @Override
  default CriteriaBuilder getCriteriaBuilder() {
    return getEntityManagerFactory().getCriteriaBuilder();
  }

  @Override
  default jakarta.persistence.metamodel.Metamodel getMetamodel() {
    return getEntityManagerFactory().getMetamodel();
  }

  private static LockModeType lockModeAmong(Object[] options) {
    for (Object option : options) {
      if (option instanceof LockModeType lockMode) {
        return lockMode;
      }
    }
    return LockModeType.NONE;
  }
}

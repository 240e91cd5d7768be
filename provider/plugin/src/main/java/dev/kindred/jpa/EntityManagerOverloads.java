package dev.kindred.jpa;

import dev.kindred.jpa.graph.GraphLoad;
import jakarta.persistence.EntityGraph;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FindOption;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockOption;
import jakarta.persistence.RefreshOption;
import jakarta.persistence.criteria.CriteriaBuilder;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of {@code EntityManager} that only restate others. */
interface EntityManagerOverloads extends EntityManager {
  private Retrieval retrieval() {
    return new Retrieval((KindredEntityManager) this);
  }

  @Override
  default <T> @Nullable T find(Class<T> type, Object id) {
    return retrieval().find(type, id, ReadOptions.NONE);
  }

  @Override
  default <T> @Nullable T find(Class<T> type, Object id, Map<String, Object> hints) {
    return find(type, id, LockModeType.NONE, hints);
  }

  @Override
  default <T> @Nullable T find(Class<T> type, Object id, LockModeType lockMode) {
    return find(type, id, lockMode, Map.of());
  }

  @Override
  default <T> @Nullable T find(
      Class<T> type, Object id, LockModeType lockMode, Map<String, Object> hints) {
    return retrieval().find(type, id, ReadOptions.of(lockMode, hints));
  }

  @Override
  default <T> @Nullable T find(Class<T> type, Object id, FindOption... options) {
    return retrieval().find(type, id, ReadOptions.of(null, options));
  }

  @Override
  @SuppressWarnings("unchecked") // The graph's class is T.
  default <T> @Nullable T find(EntityGraph<T> graph, Object id, FindOption... options) {
    GraphLoad load = new GraphLoad(graph, false);
    return (T) retrieval().find(load.rootType(), id, ReadOptions.of(null, options), load);
  }

  @Override
  default void lock(Object entity, LockModeType lockMode) {
    lock(entity, lockMode, Map.of());
  }

  @Override
  default void lock(Object entity, LockModeType lockMode, Map<String, Object> hints) {
    retrieval().lock(Collections.singletonList(entity), ReadOptions.of(lockMode, hints));
  }

  @Override
  default void lock(Object entity, LockModeType lockMode, LockOption... options) {
    retrieval().lock(Collections.singletonList(entity), ReadOptions.of(lockMode, options));
  }

  @Override
  default void refresh(Object entity) {
    refresh(entity, LockModeType.NONE);
  }

  @Override
  default void refresh(Object entity, Map<String, Object> hints) {
    refresh(entity, LockModeType.NONE, hints);
  }

  @Override
  default void refresh(Object entity, LockModeType lockMode) {
    refresh(entity, lockMode, Map.of());
  }

  @Override
  default void refresh(Object entity, LockModeType lockMode, Map<String, Object> hints) {
    retrieval().refresh(entity, ReadOptions.of(lockMode, hints));
  }

  @Override
  default void refresh(Object entity, RefreshOption... options) {
    retrieval().refresh(entity, ReadOptions.of(null, options));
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
}

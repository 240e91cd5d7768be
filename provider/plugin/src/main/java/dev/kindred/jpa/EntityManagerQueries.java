package dev.kindred.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.TypedQueryReference;

/** The methods of {@code EntityManager} that make JPQL queries. */
interface EntityManagerQueries extends EntityManager {
  private KindredEntityManager own() {
    return (KindredEntityManager) this;
  }

  @Override
  default Query createQuery(String jpql) {
    return createQuery(jpql, Object.class);
  }

  @Override
  default <T> TypedQuery<T> createQuery(String jpql, Class<T> resultClass) {
    return own().getEntityManagerFactory().queries.create(own(), jpql, resultClass);
  }

  @Override
  default Query createNamedQuery(String name) {
    return createNamedQuery(name, Object.class);
  }

  @Override
  default <T> TypedQuery<T> createNamedQuery(String name, Class<T> resultClass) {
    return own().getEntityManagerFactory().queries.createNamed(own(), name, resultClass);
  }

  @Override
  @SuppressWarnings("unchecked") // A query only gives results, so one of a subtype will do.
  default <T> TypedQuery<T> createQuery(TypedQueryReference<T> reference) {
    TypedQuery<T> query =
        (TypedQuery<T>) createNamedQuery(reference.getName(), reference.getResultType());
    reference.getHints().forEach(query::setHint);
    return query;
  }
}

package dev.kindred.jpa;

import dev.kindred.jpa.criteria.CriteriaStatement;
import dev.kindred.jpa.query.JpaQueries;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.TypedQueryReference;
import jakarta.persistence.criteria.CriteriaDelete;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaSelect;
import jakarta.persistence.criteria.CriteriaUpdate;
import java.util.function.Function;

/** The methods of {@code EntityManager} that make JPQL and Criteria queries. */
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
    return make(queries -> queries.create(own(), jpql, resultClass));
  }

  @Override
  default Query createNativeQuery(String gql) {
    return createNativeQuery(gql, Object.class);
  }

  @Override
  default <T> Query createNativeQuery(String gql, Class<T> resultClass) {
    return make(queries -> queries.createNative(own(), gql, resultClass));
  }

  @Override
  default Query createNativeQuery(String gql, String resultSetMapping) {
    return make(queries -> queries.createMapped(own(), gql, resultSetMapping));
  }

  @Override
  default Query createNamedQuery(String name) {
    return createNamedQuery(name, Object.class);
  }

  @Override
  default <T> TypedQuery<T> createNamedQuery(String name, Class<T> resultClass) {
    return make(queries -> queries.createNamed(own(), name, resultClass));
  }

  @Override
  @SuppressWarnings("unchecked") // A query only gives results, so one of a subtype will do.
  default <T> TypedQuery<T> createQuery(TypedQueryReference<T> reference) {
    TypedQuery<T> query =
        (TypedQuery<T>) createNamedQuery(reference.getName(), reference.getResultType());
    reference.getHints().forEach(query::setHint);
    return query;
  }

  @Override
  default <T> TypedQuery<T> createQuery(CriteriaQuery<T> query) {
    return fromCriteria(query);
  }

  @Override
  default <T> TypedQuery<T> createQuery(CriteriaSelect<T> query) {
    return fromCriteria(query);
  }

  @Override
  default Query createQuery(CriteriaUpdate<?> update) {
    return fromCriteria(update);
  }

  @Override
  default Query createQuery(CriteriaDelete<?> delete) {
    return fromCriteria(delete);
  }

  private <T> TypedQuery<T> fromCriteria(Object criteria) {
    return make(queries -> queries.create(own(), CriteriaStatement.of(criteria)));
  }

  private <Q> Q make(Function<JpaQueries, Q> maker) {
    return own().run(work -> maker.apply(own().getEntityManagerFactory().queries));
  }
}

package dev.kindred.jpa;

import jakarta.persistence.ConnectionConsumer;
import jakarta.persistence.ConnectionFunction;
import jakarta.persistence.EntityManager;
import jakarta.persistence.StoredProcedureQuery;

/** The methods of {@code EntityManager} that Kindred refuses, each with what to do instead. */
interface EntityManagerRefusals extends EntityManager {

  private RuntimeException sql() {
    KindredEntityManager manager = (KindredEntityManager) this;
    manager.context();
    return manager.failed(
        JpaFailures.unsupported(
            "stored procedures or JDBC",
            "Use JPQL, GQL, or the native API through Kindred.datastore(factory)"));
  }

  @Override
  default StoredProcedureQuery createNamedStoredProcedureQuery(String name) {
    throw sql();
  }

  @Override
  default StoredProcedureQuery createStoredProcedureQuery(String name) {
    throw sql();
  }

  @Override
  default StoredProcedureQuery createStoredProcedureQuery(String name, Class<?>... resultClasses) {
    throw sql();
  }

  @Override
  default StoredProcedureQuery createStoredProcedureQuery(
      String name, String... resultSetMappings) {
    throw sql();
  }

  @Override
  default <C> void runWithConnection(ConnectionConsumer<C> action) {
    throw sql();
  }

  @Override
  default <C, T> T callWithConnection(ConnectionFunction<C, T> function) {
    throw sql();
  }
}

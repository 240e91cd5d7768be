package dev.kindred.jpa;

import jakarta.persistence.ConnectionConsumer;
import jakarta.persistence.ConnectionFunction;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Query;
import jakarta.persistence.StoredProcedureQuery;

/** The methods of {@code EntityManager} that Kindred refuses, each with what to do instead. */
interface EntityManagerRefusals extends EntityManager {

  private static PersistenceException sql() {
    return JpaFailures.unsupported(
        "SQL, stored procedures or JDBC",
        "Use JPQL, or the native API through Kindred.datastore(factory)");
  }

  @Override
  default Query createNativeQuery(String sql) {
    throw sql();
  }

  @Override
  default <T> Query createNativeQuery(String sql, Class<T> resultClass) {
    throw sql();
  }

  @Override
  default Query createNativeQuery(String sql, String resultSetMapping) {
    throw sql();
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

package dev.kindred.jpa;

import jakarta.persistence.ConnectionConsumer;
import jakarta.persistence.ConnectionFunction;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import jakarta.persistence.StoredProcedureQuery;

/** The methods of {@code EntityManager} that Kindred refuses, each with what to do instead. */
interface EntityManagerRefusals extends EntityManager {

  private RuntimeException sql() {
    return refusal(
        "stored procedures or JDBC",
        "Use JPQL, GQL, or the native API through Kindred.datastore(factory)");
  }

  private RuntimeException refusal(String feature, String remedy) {
    KindredEntityManager manager = (KindredEntityManager) this;
    manager.context();
    return manager.failed(JpaFailures.unsupported(feature, remedy));
  }

  @Override
  default Query createNativeQuery(String sql, String resultSetMapping) {
    throw refusal("result set mappings", "Give the GQL query a result class");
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

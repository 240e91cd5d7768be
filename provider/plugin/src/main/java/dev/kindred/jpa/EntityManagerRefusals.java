package dev.kindred.jpa;

import jakarta.persistence.ConnectionConsumer;
import jakarta.persistence.ConnectionFunction;
import jakarta.persistence.EntityManager;
import jakarta.persistence.StoredProcedureQuery;

/** The methods of {@code EntityManager} that Kindred refuses, each with what to do instead. */
interface EntityManagerRefusals extends EntityManager {

  private RuntimeException refused(RuntimeException refusal) {
    KindredEntityManager manager = (KindredEntityManager) this;
    manager.context();
    return manager.failed(refusal);
  }

  private RuntimeException noJdbc() {
    return refused(
        JpaFailures.unsupported(
            "JDBC", "Use JPQL, GQL, or the native API through Kindred.datastore(factory)"));
  }

  /** JPA asks for this type of exception when a procedure does not exist. */
  private RuntimeException noProcedure(String name) {
    return refused(
        new IllegalArgumentException(
            "Kindred does not support stored procedures, so there is none called %s. Use JPQL, GQL, or the native API through Kindred.datastore(factory)."
                .formatted(name)));
  }

  @Override
  default StoredProcedureQuery createNamedStoredProcedureQuery(String name) {
    throw noProcedure(name);
  }

  @Override
  default StoredProcedureQuery createStoredProcedureQuery(String name) {
    throw noProcedure(name);
  }

  @Override
  default StoredProcedureQuery createStoredProcedureQuery(String name, Class<?>... resultClasses) {
    throw noProcedure(name);
  }

  @Override
  default StoredProcedureQuery createStoredProcedureQuery(
      String name, String... resultSetMappings) {
    throw noProcedure(name);
  }

  @Override
  default <C> void runWithConnection(ConnectionConsumer<C> action) {
    throw noJdbc();
  }

  @Override
  default <C, T> T callWithConnection(ConnectionFunction<C, T> function) {
    throw noJdbc();
  }
}

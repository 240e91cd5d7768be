package dev.kindred.jpa;

import jakarta.persistence.PersistenceException;
import jakarta.persistence.RollbackException;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The transaction manager of a JTA unit. */
final class JtaTransactions {
  private static final List<String> JNDI_NAMES =
      List.of(
          "java:/TransactionManager",
          "java:appserver/TransactionManager",
          "java:comp/TransactionManager",
          "java:comp/UserTransaction");

  private final TransactionManager manager;

  /** A call of JTA, with any of its checked exceptions. */
  interface Call<T> {
    T run()
        throws SystemException,
            NotSupportedException,
            HeuristicMixedException,
            HeuristicRollbackException,
            jakarta.transaction.RollbackException;
  }

  JtaTransactions(UnitDefinition unit) {
    Object given = unit.properties().get(UnitDefinition.TRANSACTION_MANAGER);
    List<NamingException> failures = new ArrayList<>();
    for (String name :
        given == null
            ? JNDI_NAMES
            : given instanceof String text ? List.of(text.strip()) : List.<String>of()) {
      try {
        given = given instanceof TransactionManager ? given : InitialContext.doLookup(name);
      } catch (NamingException e) {
        failures.add(e);
      }
    }
    if (!(given instanceof TransactionManager found)) {
      throw new PersistenceException(
          "The unit %s uses JTA, but no transaction manager was found. Set %s to one or to its JNDI name, or use the transaction type RESOURCE_LOCAL."
              .formatted(unit.name(), UnitDefinition.TRANSACTION_MANAGER),
          failures.isEmpty() ? null : failures.get(0));
    }
    this.manager = found;
  }

  @Nullable Transaction active() {
    return call(() ->
            Optional.ofNullable(
                manager.getStatus() == Status.STATUS_ACTIVE ? manager.getTransaction() : null))
        .orElse(null);
  }

  boolean isUnderWay() {
    return call(manager::getStatus) != Status.STATUS_NO_TRANSACTION;
  }

  /** Runs work in the thread's transaction, or else in a new one. */
  <R> R inTransaction(Supplier<R> work) {
    boolean own = !isUnderWay();
    boolean done = false;
    call(
        () -> {
          if (own) {
            manager.begin();
          }
          return own;
        });
    try {
      R result = work.get();
      done = true;
      return result;
    } finally {
      finish(own, done);
    }
  }

  private void finish(boolean own, boolean done) {
    call(
        () -> {
          if (own && done) {
            manager.commit();
          } else if (own) {
            manager.rollback();
          } else if (!done) {
            manager.setRollbackOnly();
          }
          return done;
        });
  }

  /** A manager gives a synchronization's failure as the cause, and may suppress a resource's. */
  private static Throwable reasonFor(Exception rollback) {
    return Stream.concat(Stream.of(rollback), Stream.of(rollback.getSuppressed()))
        .map(Throwable::getCause)
        .filter(RuntimeException.class::isInstance)
        .findFirst()
        .orElse(rollback);
  }

  static <T> T call(Call<T> call) {
    try {
      return call.run();
    } catch (jakarta.transaction.RollbackException | HeuristicRollbackException e) {
      throw new RollbackException(
          "The transaction has been rolled back: " + e.getMessage(), reasonFor(e));
    } catch (SystemException | NotSupportedException | HeuristicMixedException e) {
      throw new PersistenceException("The transaction manager failed: " + e, e);
    }
  }
}

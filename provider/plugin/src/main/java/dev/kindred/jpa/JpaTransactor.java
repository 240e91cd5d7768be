package dev.kindred.jpa;

import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Transactor;
import jakarta.persistence.EntityManager;
import jakarta.persistence.RollbackException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs work in a new manager and transaction of a factory. */
public record JpaTransactor(KindredEntityManagerFactory factory)
    implements Transactor<EntityManager> {
  @Override
  public <T extends @Nullable Object> T once(
      @Nullable Isolation isolation, Function<EntityManager, T> work, Runnable applied) {
    JtaTransactions jta = factory.jta;
    if (jta != null) {
      return underJta(jta, isolation, work, applied);
    }
    EntityManager manager = factory.createEntityManager();
    KindredTransaction transaction = manager.unwrap(KindredTransaction.class);
    try (manager) {
      transaction.setIsolation(isolation);
      transaction.begin();
      try {
        T result = work.apply(manager);
        transaction.commit();
        return result;
      } finally {
        if (transaction.isActive()) {
          transaction.rollback();
        }
      }
    } finally {
      if (transaction.mayHaveCommitted) {
        applied.run();
      }
    }
  }

  private <T extends @Nullable Object> T underJta(
      JtaTransactions jta,
      @Nullable Isolation isolation,
      Function<EntityManager, T> work,
      Runnable applied) {
    if (jta.isUnderWay()) {
      throw new IllegalStateException(
          "Work cannot be retried inside a JTA transaction, which its failure would doom. Retry outside it.");
    }
    AtomicBoolean committing = new AtomicBoolean();
    try {
      return jta.inTransaction(
          () -> {
            try (EntityManager manager = factory.createEntityManager()) {
              if (isolation != null) {
                manager.unwrap(KindredTransaction.class).setIsolation(isolation);
              }
              T result = work.apply(manager);
              committing.set(true);
              return result;
            }
          });
    } catch (RuntimeException e) {
      // Other resources may have committed, whatever became of this one.
      if (committing.get() && !(e instanceof RollbackException)) {
        applied.run();
      }
      throw e;
    }
  }
}

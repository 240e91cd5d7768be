package dev.kindred.jpa;

import dev.kindred.datastore.Isolation;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.RollbackException;
import java.util.concurrent.TimeUnit;
import org.datanucleus.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** The resource-local transaction of one manager, which {@code EntityManager.unwrap} gives too. */
public final class KindredTransaction implements EntityTransaction {
  private final KindredEntityManager manager;
  private @Nullable Transaction active;
  private @Nullable Integer timeout;
  private long startedAt;
  private @Nullable Isolation isolation;
  private boolean readOnly;

  KindredTransaction(KindredEntityManager manager) {
    this.manager = manager;
  }

  /** Sets the isolation of the next transaction only. Null stands for the unit's. */
  public void setIsolation(@Nullable Isolation level) {
    requireInactive();
    isolation = level;
  }

  /**
   * Makes the next transaction read-only: it refuses writes, and looks for changes only in an
   * explicit flush.
   */
  public void setReadOnly(boolean only) {
    requireInactive();
    readOnly = only;
  }

  @Override
  public void begin() {
    requireInactive();
    JpaContext context = manager.context();
    context.prepare(isolation, readOnly);
    isolation = null;
    readOnly = false;
    Transaction transaction = context.getTransaction();
    transaction.begin();
    active = transaction;
    startedAt = System.nanoTime();
  }

  @Override
  public void commit() {
    Transaction transaction = requireActive();
    if (transaction.getRollbackOnly()) {
      rollback();
      throw new RollbackException(
          "The transaction was marked for rollback, and has been rolled back.");
    } else if (timeout != null
        && timeout > 0
        && System.nanoTime() - startedAt > TimeUnit.SECONDS.toNanos(timeout)) {
      rollback();
      throw new RollbackException(
          "The transaction ran past its timeout of " + timeout + " s, and has been rolled back.");
    }
    try {
      transaction.commit();
    } catch (RuntimeException e) {
      throw new RollbackException("The transaction has been rolled back: " + e.getMessage(), e);
    } finally {
      ended();
    }
  }

  @Override
  public void rollback() {
    Transaction transaction = requireActive();
    try {
      transaction.rollback();
    } finally {
      ended();
    }
  }

  @Override
  public void setRollbackOnly() {
    requireActive().setRollbackOnly();
  }

  @Override
  public boolean getRollbackOnly() {
    return requireActive().getRollbackOnly();
  }

  @Override
  public boolean isActive() {
    return active != null;
  }

  @Override
  public void setTimeout(@Nullable Integer seconds) {
    timeout = seconds;
  }

  @Override
  public @Nullable Integer getTimeout() {
    return timeout;
  }

  private void requireInactive() {
    if (active != null) {
      throw new IllegalStateException("The transaction is already active.");
    }
  }

  private Transaction requireActive() {
    if (active == null) {
      throw new IllegalStateException("No transaction is active.");
    }
    return active;
  }

  private void ended() {
    active = null;
    manager.releaseIfClosed();
  }
}

package dev.kindred.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.context.UnitOfWork;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.PessimisticLockException;
import jakarta.persistence.QueryTimeoutException;
import jakarta.persistence.RollbackException;
import java.time.Duration;
import org.datanucleus.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** The transaction of one manager, which {@code EntityManager.unwrap} gives too. */
public final class KindredTransaction implements EntityTransaction {
  private final KindredEntityManager manager;
  private @Nullable Transaction active;
  private @Nullable Integer timeout;
  private long startedAt;
  private @Nullable Isolation isolation;
  private boolean readOnly;

  /** Whether any of the manager's transactions was, or may have been, applied. */
  boolean mayHaveCommitted;

  private @Nullable UnitOfWork work;

  KindredTransaction(KindredEntityManager manager) {
    this.manager = manager;
  }

  /** Sets the isolation of the next transaction only. Null stands for the unit's. */
  public void setIsolation(@Nullable Isolation level) {
    if (level != null && manager.usesJta()) {
      throw new IllegalStateException(
          "A JTA transaction has the isolation of its unit. Set kindred.isolation there.");
    }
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
    manager.getTransaction();
    start(null);
  }

  /** Begins a transaction, on a session that others may share and that the caller commits. */
  void start(@Nullable Session lent) {
    requireInactive();
    JpaContext context = manager.context();
    context.prepare(new JpaContext.Terms(isolation, readOnly, lent, manager::lockTimeout));
    isolation = null;
    readOnly = false;
    Transaction transaction = context.getTransaction();
    transaction.begin();
    active = transaction;
    work = context.unitOfWork();
    startedAt = System.nanoTime();
  }

  @Override
  public void commit() {
    Transaction transaction = requireActive();
    if (transaction.getRollbackOnly()) {
      rollback();
      throw new RollbackException(
          "The transaction was marked for rollback, and has been rolled back.");
    } else if (timeout != null && within(Duration.ofNanos(1)).isZero()) {
      rollback();
      throw new RollbackException(
          "The transaction ran past its timeout of " + timeout + " s, and has been rolled back.",
          new QueryTimeoutException("The transaction timed out."));
    }
    try {
      transaction.commit();
    } catch (RuntimeException e) {
      if (e.getCause() instanceof OutcomeUnknownException) {
        throw e;
      }
      throw new RollbackException(
          "The transaction has been rolled back: " + e.getMessage(),
          e instanceof LockTimeoutException wait
              ? new PessimisticLockException(e.getMessage(), e.getCause(), wait.getObject())
              : e);
    } finally {
      ended();
    }
  }

  @Override
  public void rollback() {
    end(false);
  }

  /** Ends a transaction whose session has been committed, or is not to be. */
  void end(boolean committed) {
    Transaction transaction = requireActive();
    try {
      if (committed) {
        transaction.commit();
      } else {
        transaction.rollback();
      }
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

  /** Shortens a wait to the time that the transaction has left. */
  Duration within(Duration wait) {
    if (timeout == null || timeout <= 0) {
      return wait;
    }
    Duration left = Duration.ofSeconds(timeout).minusNanos(System.nanoTime() - startedAt);
    return left.isNegative() ? Duration.ZERO : left.compareTo(wait) < 0 ? left : wait;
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
    mayHaveCommitted |= requireNonNull(work).takeMayHaveCommitted();
    work = null;
    active = null;
    manager.releaseIfClosed();
  }
}

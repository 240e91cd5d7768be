package dev.kindred.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.context.UnitOfWork;
import jakarta.persistence.RollbackException;
import jakarta.persistence.SynchronizationType;
import jakarta.transaction.Transaction;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Joins one manager to JTA transactions. */
final class JtaMembership {
  private final JtaTransactions transactions;
  private final KindredTransaction local;
  private final boolean automatic;
  private final KindredEntityManagerFactory factory;
  private @Nullable JtaBranch branch;
  private @Nullable UnitOfWork work;
  private volatile @Nullable Thread user;

  JtaMembership(
      JtaTransactions transactions,
      KindredEntityManagerFactory factory,
      KindredTransaction local,
      SynchronizationType type) {
    this.transactions = transactions;
    this.factory = factory;
    this.local = local;
    this.automatic = type == SynchronizationType.SYNCHRONIZED;
  }

  /** Catches up with the transaction manager, before each use of the manager. */
  void follow(UnitOfWork unitOfWork) {
    settle();
    if (automatic) {
      join(unitOfWork);
    }
  }

  /**
   * Joins the thread's transaction unless the manager has one, and tells whether it has one now.
   */
  boolean join(UnitOfWork unitOfWork) {
    Transaction transaction = branch == null ? transactions.active() : null;
    if (transaction != null) {
      work = unitOfWork;
      user = Thread.currentThread();
      branch = JtaBranch.join(transaction, factory, this);
      local.start(branch.session);
    }
    return branch != null;
  }

  void markForRollback() {
    if (branch != null) {
      branch.markForRollback();
    }
  }

  void flush() {
    if (local.getRollbackOnly()) {
      throw new RollbackException("The transaction was marked for rollback.");
    }
    requireNonNull(work).flushForCommit();
  }

  Duration lockTimeout() {
    return requireNonNull(work).lockTimeout();
  }

  /**
   * A timeout ends a transaction from another thread, which must leave the manager's objects alone.
   */
  void completed() {
    if (user == null || Thread.currentThread() == user) {
      settle();
    }
  }

  /** Hears that the manager has closed, after which any thread may end its transaction. */
  void closed() {
    user = null;
    settle();
  }

  private synchronized void settle() {
    Boolean committed = branch == null ? null : branch.committed;
    if (committed != null) {
      branch = null;
      local.end(committed);
    }
  }
}

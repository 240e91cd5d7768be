package dev.kindred.jpa;

import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Store;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * One store's part in a JTA transaction. All its managers share a session, as they would share a
 * connection. A prepared branch cannot be refused any more, but does not outlive the process.
 */
final class JtaBranch implements XAResource, Synchronization {
  private record Id(Transaction transaction, @Nullable Object url) {}

  private static final Map<Id, JtaBranch> OPEN = new ConcurrentHashMap<>();

  final Session session;

  /** The outcome, or null before there is one. */
  volatile @Nullable Boolean committed;

  private final Id id;
  private final List<JtaMembership> members = new CopyOnWriteArrayList<>();
  private volatile boolean applied;

  private JtaBranch(Id id, Store store) {
    this.id = id;
    this.session = store.begin(store.settings().isolationOr(Isolation.READ_COMMITTED));
  }

  static JtaBranch join(
      Transaction transaction, KindredEntityManagerFactory factory, JtaMembership member) {
    JtaBranch branch =
        OPEN.computeIfAbsent(
            new Id(transaction, factory.setting(PersistenceConfiguration.JDBC_URL)),
            id -> new JtaBranch(id, factory.shared().store()));
    if (branch.members.isEmpty()) {
      branch.enlist();
    }
    branch.members.add(member);
    return branch;
  }

  private void enlist() {
    boolean enlisted = false;
    try {
      enlisted =
          JtaTransactions.call(
              () -> {
                id.transaction.registerSynchronization(this);
                return id.transaction.enlistResource(this);
              });
    } finally {
      if (!enlisted) {
        OPEN.remove(id);
      }
    }
    if (!enlisted) {
      throw new PersistenceException("The transaction manager refused to enlist Kindred.");
    }
  }

  void markForRollback() {
    JtaTransactions.call(
        () -> {
          if (id.transaction.getStatus() == Status.STATUS_ACTIVE) {
            id.transaction.setRollbackOnly();
          }
          return id;
        });
  }

  @Override
  public void beforeCompletion() {
    members.forEach(JtaMembership::flush);
  }

  @Override
  public void afterCompletion(int status) {
    OPEN.remove(id);
    session.rollback();
    committed = applied;
    members.forEach(JtaMembership::completed);
  }

  @Override
  public int prepare(Xid xid) throws XAException {
    finish(() -> session.prepare(lastFlush()), XAException.XA_RBROLLBACK);
    return XA_OK;
  }

  @Override
  public void commit(Xid xid, boolean onePhase) throws XAException {
    finish(
        () -> session.commit(onePhase ? lastFlush() : Session.LOCK_TIMEOUT),
        onePhase ? XAException.XA_RBROLLBACK : XAException.XA_HEURRB);
    applied = true;
  }

  /** Writes what later synchronizations have changed, and returns how long to wait for locks. */
  private Duration lastFlush() {
    beforeCompletion();
    return members.get(0).lockTimeout();
  }

  private void finish(Runnable step, int failure) throws XAException {
    try {
      step.run();
    } catch (RuntimeException e) {
      session.rollback();
      XAException refusal =
          new XAException(e instanceof OutcomeUnknownException ? XAException.XA_HEURHAZ : failure);
      refusal.initCause(JpaFailures.INSTANCE.translate(e));
      throw refusal;
    }
  }

  @Override
  public void rollback(Xid xid) {
    session.rollback();
  }

  @Override
  public void start(Xid xid, int flags) {}

  @Override
  public void end(Xid xid, int flags) {}

  @Override
  public void forget(Xid xid) {}

  @Override
  public Xid[] recover(int flags) {
    return new Xid[0];
  }

  @Override
  public boolean isSameRM(XAResource other) {
    return other == this;
  }

  @Override
  public int getTransactionTimeout() {
    return 0;
  }

  @Override
  public boolean setTransactionTimeout(int seconds) {
    return false;
  }
}

package dev.kindred.jdo;

import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Isolation;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.MappedStore;
import dev.kindred.plugin.mapping.EntityMapping;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.jdo.JDOUserException;
import org.datanucleus.PropertyNames;
import org.datanucleus.state.DNStateManager;
import org.datanucleus.transaction.Transaction;
import org.datanucleus.transaction.TransactionIsolation;
import org.datanucleus.util.ConcurrentReferenceHashMap;
import org.datanucleus.util.ConcurrentReferenceHashMap.Option;
import org.datanucleus.util.ConcurrentReferenceHashMap.ReferenceType;
import org.jspecify.annotations.Nullable;

/** The part of a JDO context that tracks changed objects, and begins and ends transactions. */
@SuppressWarnings("rawtypes") // The overridden methods take raw types.
abstract sealed class JdoTransactions extends JdoSettings permits JdoThreads {
  /** The objects that were persisted, changed or removed since the last commit. */
  private final Set<ManagedObject> noticed = new LinkedHashSet<>();

  /** The objects that hold a value which can change without their knowing. */
  private final Set<ManagedObject> watched = new LinkedHashSet<>();

  /** Deleted objects, which must not come back through a field that still holds them. */
  private @Nullable Map<Object, Boolean> deleted;

  final ProvisionalObjects provisional = new ProvisionalObjects();
  private int operationDepth;
  private @Nullable Isolation nextIsolation;

  JdoTransactions(ContextTemplate template, Object owner, MappedStore shared) {
    super(template, owner, shared);
  }

  /** Loads what the objects will be detached with. */
  abstract void loadForDetaching();

  final void watchForSilentChanges(JdoObject object) {
    watched.add(object);
  }

  final void stopWatching(JdoObject object) {
    watched.remove(object);
  }

  final boolean isWatching(JdoObject object) {
    return watched.contains(object);
  }

  /** Runs an operation, which outside a transaction commits by itself. */
  final <T extends @Nullable Object> T writing(Supplier<T> operation) {
    return alone(() -> write(operation));
  }

  private <T extends @Nullable Object> T write(Supplier<T> operation) {
    T result;
    operationDepth++;
    try {
      result = operation.get();
    } catch (RuntimeException e) {
      if (operationDepth == 1 && commitsAlone() && !isFlushing()) {
        rollBackAlone();
      } else if (getTransaction().isActive() && DatastoreException.isPassing(e)) {
        // A cascade may have stopped half way.
        getTransaction().setRollbackOnly();
      }
      throw JdoFailures.INSTANCE.translate(e);
    } finally {
      operationDepth--;
    }
    processNontransactionalUpdate();
    return result;
  }

  /** Lets a deleted object be persisted again. */
  final void revive(Object instance) {
    if (deleted != null) {
      deleted.remove(instance);
    }
  }

  @Override
  protected final Collection<ManagedObject> flushCandidates() {
    List<ManagedObject> candidates = new ArrayList<>(noticed);
    for (ManagedObject object : watched) {
      if (!noticed.contains(object)) {
        candidates.add(object);
      }
    }
    return candidates;
  }

  @Override
  protected final Collection<ManagedObject> changedByCallbacks() {
    return List.copyOf(noticed);
  }

  @Override
  protected final void lifecycleChanged(ManagedObject object) {
    noticed.add(object);
    if (!object.isRemoved()) {
      object.mapping().fields().forEach(((JdoObject) object)::watchIfMutable);
      if (getTransaction().getRestoreValues()) {
        object.saveFields();
      }
      object.enlistInTransaction();
      callbacksOf(object.instance()).postCreate(object.instance());
    } else {
      callbacksOf(object.instance()).postDelete(object.instance());
    }
  }

  @Override
  protected final boolean hasDroppedOut(Object member) {
    ManagedObject object = ManagedObject.of(member);
    return object != null ? object.isRemoved() : deleted != null && deleted.containsKey(member);
  }

  @Override
  public final void markDirty(DNStateManager stateManager, boolean direct) {
    if (stateManager instanceof ManagedObject object) {
      alone(() -> noticed.add(object));
    }
  }

  @Override
  protected final void persistedThrough(ManagedObject holder, ManagedObject object) {
    if (!isFlushing()) {
      provisional.add(object, holder);
    }
  }

  @Override
  protected final void beforeFlush(Collection<ManagedObject> candidates) {
    provisional.dropUnreachable(this::flushCandidates);
  }

  @Override
  public final void removeStateManagerFromCache(DNStateManager stateManager) {
    if (!(stateManager instanceof ManagedObject object)) {
      evictFromTransaction(stateManager);
      return;
    } else if (object.isRemoved() && object.isUnsaved()) {
      deleted =
          deleted != null
              ? deleted
              : new ConcurrentReferenceHashMap<>(
                  16,
                  0.75f,
                  1,
                  ReferenceType.WEAK,
                  ReferenceType.STRONG,
                  EnumSet.of(Option.IDENTITY_COMPARISONS));
      deleted.put(object.instance(), true);
    }
    noticed.remove(object);
    watched.remove(object);
    evictFromTransaction(object);
    super.removeStateManagerFromCache(object);
  }

  final void setNextIsolation(@Nullable Isolation level) {
    if (getTransaction().isActive()) {
      throw new JDOUserException("The transaction is active. Set its isolation before it begins.");
    }
    nextIsolation = level;
  }

  @Override
  protected final boolean keepsEarlierReads() {
    return getTransaction().getOptimistic();
  }

  @Override
  protected final Duration lockTimeout() {
    return timeout(PropertyNames.PROPERTY_DATASTORE_WRITE_TIMEOUT);
  }

  @Override
  protected final @Nullable Duration readLockTimeout(EntityMapping mapping) {
    if (!getTransaction().isActive()) {
      return null;
    }
    return Boolean.TRUE.equals(getTransaction().getSerializeRead())
            || mapping.metadata().isSerializeRead()
        ? timeout(PropertyNames.PROPERTY_DATASTORE_READ_TIMEOUT)
        : null;
  }

  private Duration timeout(String property) {
    Integer millis = getIntProperty(property);
    return millis == null || millis <= 0 ? super.lockTimeout() : Duration.ofMillis(millis);
  }

  @Override
  protected final Isolation isolation() {
    Isolation chosen = nextIsolation;
    nextIsolation = null;
    if (chosen != null) {
      return chosen;
    }
    Object level = getTransaction().getOptions().get(Transaction.TRANSACTION_ISOLATION_OPTION);
    return level instanceof Integer jdbcLevel && jdbcLevel > TransactionIsolation.READ_COMMITTED
        ? Isolation.SERIALIZABLE
        : super.isolation();
  }

  @Override
  public final void postBegin() {
    try {
      if (writesAlone()) {
        commitAlone(flushCandidates());
      }
    } finally {
      super.postBegin();
    }
    noticed.forEach(ManagedObject::enlistInTransaction);
    if (!getTransaction().getOptimistic()) {
      List.copyOf(noticed).forEach(object -> ((JdoObject) object).rebaseChanges());
    }
  }

  @Override
  public final void preCommit() {
    if (getBooleanProperty(PropertyNames.PROPERTY_DETACH_ALL_ON_COMMIT)) {
      unitOfWork().flush();
      loadForDetaching();
    }
    super.preCommit();
  }

  @Override
  public final void postCommit() {
    if (getBooleanProperty(PropertyNames.PROPERTY_DETACH_ALL_ON_COMMIT)) {
      detachEverything();
    }
    alone(
        () -> {
          super.postCommit();
          noticed.clear();
        });
  }

  @Override
  public final void preRollback() {
    alone(
        () -> {
          unitOfWork().rollback();
          super.preRollback();
          forgetUncommitted(unitOfWork().objects());
        });
  }

  @Override
  public final void processNontransactionalUpdate() {
    alone(
        () -> {
          if (operationDepth == 0 && !noticed.isEmpty() && commitsAlone() && !isFlushing()) {
            commitAlone(List.copyOf(noticed));
          }
        });
  }

  @Override
  protected final void internalClose() {
    Transaction transaction = getTransaction();
    String action = PropertyNames.PROPERTY_EXECUTION_CONTEXT_CLOSE_ACTIVE_TX_ACTION;
    if (transaction.isActive()
        && "exception"
            .equalsIgnoreCase(getNucleusContext().getConfiguration().getStringProperty(action))) {
      throw new JDOUserException(
          "The PersistenceManager cannot close while its transaction is active. Commit or roll back first.",
          getOwner());
    } else if (transaction.isActive()) {
      transaction.rollback();
    } else if (transaction.getNontransactionalWrite()) {
      commitAlone(flushCandidates());
    }
    if (getBooleanProperty(PropertyNames.PROPERTY_DETACH_ON_CLOSE)) {
      loadForDetaching();
      detachEverything();
    }
    for (ManagedObject object : unitOfWork().release()) {
      ((JdoObject) object).abandon();
    }
    noticed.clear();
    watched.clear();
    super.internalClose();
  }

  private void detachEverything() {
    for (ManagedObject object : unitOfWork().objects()) {
      if (!object.isRemoved()) {
        ((JdoObject) object).detachInPlace();
      }
    }
  }

  private boolean writesAlone() {
    return getTransaction().getNontransactionalWrite()
        && getTransaction().getNontransactionalWriteAutoCommit();
  }

  private boolean commitsAlone() {
    return !getTransaction().isActive() && writesAlone();
  }

  private void commitAlone(Collection<ManagedObject> candidates) {
    if (candidates.isEmpty()) {
      return;
    }
    try {
      unitOfWork().commit(candidates);
    } catch (RuntimeException e) {
      rollBackAlone();
      throw e;
    }
    List.copyOf(noticed).forEach(object -> ((JdoObject) object).committedAlone());
    noticed.clear();
  }

  private void rollBackAlone() {
    unitOfWork().rollback();
    forgetUncommitted(unitOfWork().objects());
  }

  private void forgetUncommitted(List<ManagedObject> objects) {
    for (ManagedObject object : objects) {
      if (object.isConnected()) {
        ((JdoObject) object).rolledBack();
      }
    }
    noticed.clear();
  }
}

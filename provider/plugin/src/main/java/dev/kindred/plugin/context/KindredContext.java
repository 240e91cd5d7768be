package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.mapping.EntityMapping;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import org.datanucleus.ExecutionContextImpl;
import org.datanucleus.PersistenceNucleusContext;
import org.datanucleus.PropertyNames;
import org.datanucleus.state.DNStateManager;
import org.jspecify.annotations.Nullable;

/**
 * The execution context of one manager. It connects DataNucleus's transaction and lifecycle states
 * to a {@link UnitOfWork}, which replaces DataNucleus's caches, dirty lists and flush. Subclasses
 * add what differs between JPA and JDO.
 */
@SuppressWarnings("rawtypes") // The overridden methods take raw types.
public abstract class KindredContext extends ExecutionContextImpl {
  private final UnitOfWork unitOfWork;
  private final boolean readOnlyFactory;

  /** Opens a context, whose objects are kept in the given empty map. */
  @SuppressWarnings("this-escape") // The unit of work only keeps the reference.
  protected KindredContext(
      PersistenceNucleusContext nucleus,
      @Nullable Object owner,
      MappedStore shared,
      Failures failures,
      Supplier<Map<Key, ManagedObject>> identityMaps) {
    super(nucleus, owner, Map.of());
    this.readOnlyFactory =
        nucleus.getConfiguration().getBooleanProperty(PropertyNames.PROPERTY_DATASTORE_READONLY);
    this.unitOfWork = new UnitOfWork(this, shared, failures, identityMaps);
  }

  /** Returns the manager's objects and its session on the store. */
  public final UnitOfWork unitOfWork() {
    return unitOfWork;
  }

  /** Makes a state manager of the API's kind. */
  protected abstract ManagedObject newStateManager(EntityMapping mapping, Key reference);

  /** Runs the application's callbacks, and tells whether there were any. */
  protected abstract boolean runCallbacks(
      LifecycleEvent event, EntityMapping mapping, Object instance);

  /** Returns the objects that may have changed since the last flush. */
  protected abstract Collection<ManagedObject> flushCandidates();

  /** Returns the objects to write again after callbacks have run. */
  protected Collection<ManagedObject> changedByCallbacks() {
    return flushCandidates();
  }

  /** Hears of an object that was persisted or removed. */
  protected void lifecycleChanged(ManagedObject object) {}

  /**
   * Tells whether JDO's rules for relations apply: either side decides, the other follows at flush,
   * and a removed member just drops out.
   */
  protected abstract boolean managesRelations();

  /** Hears of an object that is about to be persisted. */
  protected void beforePersist(Object instance) {}

  /** Hears of an object that was persisted only because another one holds it. */
  protected void persistedThrough(ManagedObject holder, ManagedObject object) {}

  /** Runs before the objects that may have changed are written. */
  protected void beforeFlush(Collection<ManagedObject> candidates) {}

  /** Runs a step that no other thread of a multithreaded manager may come between. */
  public final <T extends @Nullable Object> T alone(Supplier<T> step) {
    if (!getMultithreaded()) {
      return step.get();
    }
    threadLock();
    try {
      return step.get();
    } finally {
      threadUnlock();
    }
  }

  /** Like {@link #alone(Supplier)}, for a step with no result. */
  public final void alone(Runnable step) {
    alone(
        () -> {
          step.run();
          return step;
        });
  }

  final boolean hasReadOnlyFactory() {
    return readOnlyFactory;
  }

  /** Tells whether a relation's member no longer counts, because it was removed. */
  protected boolean hasDroppedOut(Object member) {
    return false;
  }

  /** Returns the managed object that stands for a detached one that persisting has reached. */
  protected abstract Object persistDetached(EntityMapping mapping, Object instance);

  /** Returns the isolation of the transaction that is starting. */
  protected Isolation isolation() {
    return unitOfWork.shared().store().settings().isolationOr(Isolation.READ_COMMITTED);
  }

  /** Tells whether the transaction that is starting refuses writes. */
  protected boolean isReadOnly() {
    return false;
  }

  /**
   * Returns the session that the transaction borrows from one that spans several managers, or null.
   */
  protected @Nullable Session borrowedSession() {
    return null;
  }

  /** Returns how long a bulk statement or a commit may wait for locks. */
  protected Duration lockTimeout() {
    return Session.LOCK_TIMEOUT;
  }

  /** Returns how long a read of a class may wait for its lock, or null if it takes none. */
  protected @Nullable Duration readLockTimeout(EntityMapping mapping) {
    return null;
  }

  /** Tells whether a transaction goes on with the values that were read before it began. */
  protected boolean keepsEarlierReads() {
    return true;
  }

  @Override
  public void postBegin() {
    unitOfWork.begin(isolation(), isReadOnly());
  }

  /** Commits the store last of all, so that its failures reach the application as they are. */
  @Override
  public void preCommit() {
    alone(() -> unitOfWork.commit(flushCandidates()));
  }

  @Override
  public final void flush() {
    if (getTransaction().isActive()) {
      alone(unitOfWork::flushAndCheck);
    }
  }

  @Override
  public final void flushInternal(boolean toDatastore) {
    alone(unitOfWork::flush);
  }

  @Override
  public final boolean isFlushing() {
    return unitOfWork.isFlushing();
  }

  @Override
  protected final void initialiseLevel1Cache() {
    cache = null;
  }

  @Override
  public void removeStateManagerFromCache(DNStateManager stateManager) {
    if (stateManager instanceof ManagedObject object) {
      unitOfWork.forget(object);
    }
  }

  @Override
  public final void putObjectIntoLevel2Cache(DNStateManager stateManager, boolean replace) {}

  @Override
  public final boolean isDelayDatastoreOperationsEnabled() {
    return true;
  }

  @Override
  public final boolean operationQueueIsActive() {
    return false;
  }

  /** Tells whether a new object may bring its own value for a generated id. */
  protected boolean keepsGivenIds() {
    return managesRelations();
  }
}

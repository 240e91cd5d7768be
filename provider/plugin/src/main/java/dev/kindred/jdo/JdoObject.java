package dev.kindred.jdo;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.context.DetachedState;
import dev.kindred.plugin.context.FieldCounter;
import dev.kindred.plugin.context.LazyCollection;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.SlotValues;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import java.util.Arrays;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.state.CallbackHandler;
import org.datanucleus.state.LifeCycleState;
import org.datanucleus.transaction.Transaction;
import org.datanucleus.util.ClassUtils;
import org.jspecify.annotations.Nullable;

/** A managed object that follows JDO's lifecycle, and loads its fields by fetch plan. */
final class JdoObject extends ManagedObject {
  private final JdoContext context;
  private long readInPeriod;

  /** Whether DataNucleus is loading fields itself, and will make the state transition. */
  private boolean fetching;

  JdoObject(JdoContext context, EntityMapping mapping, Key reference) {
    super(context, mapping, reference);
    this.context = context;
  }

  @Override
  protected boolean offer(Entity entity) {
    if (!isHollow()) {
      if (!isOutdatedBy(entity)) {
        return false;
      }
      makeHollow();
    }
    baseOn(entity);
    readInPeriod = unitOfWork().period();
    return !fetching;
  }

  /** What a transaction has read stays as it is, since its commit is checked against that. */
  private boolean isOutdatedBy(Entity entity) {
    boolean readInThisTransaction =
        readInPeriod == unitOfWork().period() && myEC.getTransaction().isActive();
    return !readInThisTransaction
        && !myLC.isDirty()
        && !myLC.isTransactional()
        && (!entity.equals(stored()) || hasOldTotals())
        && !SlotValues.differ(this);
  }

  /** A counter changes without its owner's entity. */
  private boolean hasOldTotals() {
    return readInPeriod != unitOfWork().period()
        && mapping().counters().stream().anyMatch(CounterField::numeric);
  }

  @Override
  protected void completeLoad() {
    joinTransaction();
    loadUnloadedFieldsInFetchPlan();
  }

  @Override
  protected boolean loadsAtOnce(RelationField field) {
    return myFP.hasMember(field.number()) && !loadedFields[field.number()];
  }

  /**
   * An id is always there, and reading it changes no state. DataNucleus knows that only of JDO's
   * classes.
   */
  @Override
  public boolean isLoaded(Persistable instance, int fieldNumber) {
    return instance == myPC
            && (!context.getMultithreaded() && loadedFields[fieldNumber] && readsAsItIs()
                || mapping().isJpa() && mapping().fields().get(fieldNumber).isId())
        || context.alone(() -> super.isLoaded(instance, fieldNumber));
  }

  /** Tells whether a read is allowed, and leaves the lifecycle state as it is. */
  private boolean readsAsItIs() {
    if (myLC.isTransactional()) {
      return !myLC.isDeleted() && !isPostLoadPending();
    }
    Transaction transaction = myEC.getTransaction();
    return myLC.stateType() == LifeCycleState.P_NONTRANS
        && !isPostLoadPending()
        && (transaction.isActive()
            ? transaction.getOptimistic()
            : transaction.getNontransactionalRead());
  }

  /** Makes the transition of a read, which in a datastore transaction discards older values. */
  void joinTransaction() {
    if (!isRemoved() && !readsAsItIs()) {
      transitionReadField(true);
    }
  }

  @Override
  protected CallbackHandler getCallbackHandler() {
    return context.callbacksOf(myPC);
  }

  @Override
  protected void markRemoved() {
    if (myLC.stateType() == LifeCycleState.P_NONTRANS_DIRTY) {
      myLC = state(LifeCycleState.P_NONTRANS);
    }
    myLC = myLC.transitionDeletePersistent(this);
  }

  @Override
  protected void fieldLoaded(FieldMapping field) {
    watchIfMutable(field);
  }

  @Override
  protected void beforeChange(FieldMapping field) {
    prepareWrite();
    read(field);
    makeDirty(field.number());
  }

  @Override
  protected void afterChange() {
    myEC.processNontransactionalUpdate();
  }

  @Override
  protected void updateField(Persistable instance, int fieldNumber, @Nullable Object value) {
    context.alone(
        () -> {
          prepareWrite();
          super.updateField(instance, fieldNumber, value);
          watchIfMutable(mapping().fields().get(fieldNumber));
        });
  }

  /** A write needs the entity that the commit is checked against. */
  private void prepareWrite() {
    if (isHollow()) {
      unitOfWork().loader().entityOf(this);
    } else if (myLC.stateType() == LifeCycleState.P_NONTRANS
        && readInPeriod != unitOfWork().period()
        && !myEC.isFlushing()
        && myEC.getTransaction().isActive()) {
      joinTransaction();
    }
  }

  void watchIfMutable(FieldMapping field) {
    Object value = field.mutable() ? field.get(myPC) : null;
    if (value != null
        && (!(value instanceof LazyCollection) || !field.parts().isEmpty())
        && !(value instanceof FieldCounter)) {
      context.watchForSilentChanges(this);
    }
  }

  @Override
  protected void loadFieldsFromDatastore(int[] fieldNumbers) {
    boolean outer = fetching;
    fetching = true;
    try {
      super.loadFieldsFromDatastore(fieldNumbers);
    } finally {
      fetching = outer;
    }
  }

  @Override
  public void makeDirty(Persistable instance, String fieldName) {
    FieldMapping field = mapping().field(fieldName.substring(fieldName.lastIndexOf('.') + 1));
    if (field != null && instance == myPC) {
      beforeChange(field);
      // A store callback marks what is being written anyway, and a counter is stored apart.
      if (!isUnsaved() && !myEC.isFlushing() && !(field instanceof CounterField)) {
        forceIncrement();
      }
    } else {
      super.makeDirty(instance, fieldName);
    }
  }

  /** A change inside a date or an embedded object shows only when it is looked for. */
  @Override
  public boolean isDirty(Persistable instance) {
    return super.isDirty(instance)
        || instance == myPC
            && context.alone(
                () ->
                    !isHollow()
                        && !myEC.isFlushing()
                        && context.isWatching(this)
                        && SlotValues.differ(this));
  }

  /**
   * Lays what was set outside a transaction over the latest state. JDO has a datastore transaction
   * write such fields whatever others have stored meanwhile.
   */
  void rebaseChanges() {
    Entity latest =
        myLC.stateType() == LifeCycleState.P_NONTRANS_DIRTY
            ? unitOfWork().session().locate(reference())
            : null;
    if (latest != null && !latest.equals(stored())) {
      reload(
          latest,
          mapping().fields().stream()
              .filter(field -> !field.isId() && !(field instanceof CounterField))
              .filter(field -> loadedFields[field.number()] && !dirtyFields[field.number()])
              .toList());
    }
  }

  @Override
  public void clearNonPrimaryKeyFields() {
    super.clearNonPrimaryKeyFields();
    markPKFieldsAsLoaded();
    forgetRead();
  }

  /** A hollow object keeps its id, which DataNucleus does not know in a JPA class. */
  @Override
  protected void clearFieldsByNumbers(int[] numbers) {
    int[] cleared = numbers;
    if (mapping().isJpa() && !isRemoved()) {
      cleared = new int[numbers.length];
      int count = 0;
      for (int number : numbers) {
        if (!mapping().fields().get(number).isId()) {
          cleared[count++] = number;
        }
      }
      cleared = Arrays.copyOf(cleared, count);
    }
    super.clearFieldsByNumbers(cleared);
  }

  @Override
  public void refreshFieldsInFetchPlan() {
    if (!isUnsaved()) {
      forgetRead();
      super.refreshFieldsInFetchPlan();
    }
  }

  @Override
  public void refreshLoadedFields() {
    if (ClassUtils.getFlagsSetTo(loadedFields, myFP.getMemberNumbers(), true) != null) {
      forgetRead();
      super.refreshLoadedFields();
    }
  }

  private void forgetRead() {
    takeForcedIncrement();
    forgetStored();
    setVersion(null);
    context.stopWatching(this);
  }

  @Override
  public void postCommit(Transaction transaction) {
    clearDirtyFlags();
    super.postCommit(transaction);
  }

  /** Ends a write outside a transaction. The values stay, since the application may hold them. */
  void committedAlone() {
    if (isRemoved()) {
      disconnect();
    } else if (!isHollow()) {
      clearDirtyFlags();
      clearSavedFields();
      myLC = state(LifeCycleState.P_NONTRANS);
    }
  }

  /** Drops what may have come from writes that were rolled back. */
  void rolledBack() {
    if (myLC.isNew()) {
      disconnect();
    } else if (!isHollow()) {
      makeHollow();
    }
  }

  void makeHollow() {
    clearNonPrimaryKeyFields();
    clearSavedFields();
    myLC = state(LifeCycleState.HOLLOW);
  }

  /** Serializing leaves a detached state on the object, which must not outlast that moment. */
  @Override
  public void preSerialize(Persistable instance) {
    DetachedState.assign(instance, null);
    super.preSerialize(instance);
  }

  @Override
  public void disconnect() {
    DetachedState.assign(myPC, null);
    super.disconnect();
  }

  /** Disconnects the object from a manager that is closing, and has forgotten it already. */
  void abandon() {
    if (isPostLoadPending()) {
      disconnect();
      return;
    }
    persistenceFlags = Persistable.READ_WRITE_OK;
    DetachedState.release(myPC, null);
    myPC = null;
    myLC = null;
    myEC = null;
  }

  /** Hashing by identity is slow the first time, and most objects are hashed only once. */
  @Override
  public int hashCode() {
    return reference().hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** Detaches the object itself, with the fields that it has. */
  void detachInPlace() {
    Object instance = myPC;
    CallbackHandler callbacks = getCallbackHandler();
    if (!cmd.isDetachable()) {
      disconnect();
      return;
    }
    callbacks.preDetach(instance);
    DetachedState state = detachedState(loadedFieldSet());
    disconnect();
    DetachedState.assign(instance, state);
    callbacks.postDetach(instance, instance);
  }
}

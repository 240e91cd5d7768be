package dev.kindred.jpa;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.context.Cascades;
import dev.kindred.plugin.context.DetachedState;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.RelationField;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceException;
import java.util.Arrays;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.state.LifeCycleState;
import org.jspecify.annotations.Nullable;

/**
 * A managed object that follows JPA's lifecycle. It is either hollow or has all its fields, with
 * lazy collections and hollow objects for what it refers to. Since a flush compares every object
 * with its entity, reads and writes need no state transitions.
 */
final class JpaObject extends ManagedObject {
  private LockModeType lockMode = LockModeType.NONE;

  JpaObject(JpaContext context, EntityMapping mapping, Key reference) {
    super(context, mapping, reference);
  }

  LockModeType lockMode() {
    return lockMode;
  }

  /** Takes an optimistic lock, which the commit checks. */
  void lock(LockModeType mode) {
    boolean increments =
        mode == LockModeType.OPTIMISTIC_FORCE_INCREMENT || mode == LockModeType.WRITE;
    if (mode == LockModeType.NONE) {
      return;
    } else if (!increments && mode != LockModeType.OPTIMISTIC && mode != LockModeType.READ) {
      throw JpaFailures.unsupported(
          "the lock mode " + mode + " yet",
          "Use OPTIMISTIC_FORCE_INCREMENT, and retry on OptimisticLockException");
    } else if (increments && mapping().version() == null) {
      throw new PersistenceException(
          mapping() + " has no version to increment. Give it a @Version field.");
    }
    if (!isUnsaved()) {
      Entity entity = unitOfWork().loader().entityOf(this);
      baseOn(writeOver(entity, entity));
      if (increments) {
        forceIncrement();
      }
    }
    if (increments || lockMode == LockModeType.NONE) {
      lockMode = increments ? LockModeType.OPTIMISTIC_FORCE_INCREMENT : LockModeType.OPTIMISTIC;
    }
  }

  /** Forgets the fields, so that they are read again. */
  void makeHollow() {
    forgetStored();
    Arrays.fill(loadedFields, false);
    markPKFieldsAsLoaded();
  }

  void committed(boolean written) {
    lockMode = LockModeType.NONE;
    if (written && isRemoved()) {
      unitOfWork().forget(this);
      release(null);
    } else if (written && myLC.isNew()) {
      myLC = state(LifeCycleState.P_CLEAN);
    }
  }

  /**
   * Detaches the object. Only one that has something to remember gets a detached state: JPA tells
   * detached objects from new ones by their ids.
   */
  void detach() {
    boolean remembers = !isUnsaved() && (!mapping().counters().isEmpty() || !getAllFieldsLoaded());
    release(remembers ? detachedState(loadedFieldSet()) : null);
  }

  private void release(@Nullable DetachedState state) {
    Persistable instance = myPC;
    DetachedState.assign(instance, state);
    persistenceFlags = Persistable.READ_WRITE_OK;
    instance.dnReplaceFlags();
    instance.dnReplaceStateManager(null);
    myPC = null;
  }

  @Override
  protected boolean offer(Entity entity) {
    if (!isHollow()) {
      return false;
    }
    baseOn(entity);
    myLC = state(LifeCycleState.P_CLEAN);
    unitOfWork().loader().populate(this, entity);
    return true;
  }

  @Override
  protected boolean loadsAtOnce(RelationField field) {
    // A single member that the entity does not name cannot be hollow, and one in a list may be
    // hashed.
    return unitOfWork().loader().isEager(field)
        || !field.many()
            && (field.repeated()
                || field.readOnly()
                || field.storage() == RelationField.Storage.CHILDREN
                || field.storage() == RelationField.Storage.REFERRERS);
  }

  @Override
  protected void completeLoad() {
    for (RelationField field : mapping().relations()) {
      boolean eager = unitOfWork().loader().isEager(field);
      if (field.inMapOfEntities() || field.many() && !eager && field.within() == null) {
        continue;
      }
      Object value = read(field);
      if (eager) {
        for (Object member : Cascades.members(field, value)) {
          ManagedObject hollow = field.many() ? null : unitOfWork().managed(member);
          if (hollow != null && hollow.isHollow()) {
            unitOfWork().loader().find(hollow.mapping(), hollow.reference());
          }
        }
      }
    }
  }

  @Override
  protected void markRemoved() {
    myLC = state(myLC.isNew() ? LifeCycleState.P_NEW_DELETED : LifeCycleState.P_DELETED);
  }

  @Override
  public boolean isLoaded(Persistable instance, int fieldNumber) {
    if (!loadedFields[fieldNumber] && instance == myPC) {
      read(mapping().fields().get(fieldNumber));
    }
    return true;
  }

  @Override
  protected void updateField(Persistable instance, int fieldNumber, @Nullable Object value) {
    load();
    loadedFields[fieldNumber] = true;
    replaceField(instance, fieldNumber, value);
  }

  /** Keeps DataNucleus from loading the version before each write. */
  @Override
  public boolean isVersioned() {
    return false;
  }

  /** The serialized object is a detached one, with what is loaded and no more. */
  @Override
  public void preSerialize(Persistable instance) {
    DetachedState.assign(instance, isUnsaved() ? null : detachedState(loadedFieldSet()));
  }
}

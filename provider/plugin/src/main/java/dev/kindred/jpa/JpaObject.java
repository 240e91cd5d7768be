package dev.kindred.jpa;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.context.Cascades;
import dev.kindred.plugin.context.DetachedMembers;
import dev.kindred.plugin.context.DetachedState;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /**
   * What the fields of a hollow object held when it was given out, since reflection can set them
   * unseen.
   */
  private @Nullable Object @Nullable [] blanks;

  JpaObject(JpaContext context, EntityMapping mapping, Key reference) {
    super(context, mapping, reference);
  }

  LockModeType lockMode() {
    return lockMode;
  }

  /** Notes a lock, and has the commit do what it asks beyond the store's lock. */
  void lock(LockModeType given) {
    LockModeType mode =
        switch (given) {
          case READ -> LockModeType.OPTIMISTIC;
          case WRITE -> LockModeType.OPTIMISTIC_FORCE_INCREMENT;
          default -> given;
        };
    if (mode == LockModeType.OPTIMISTIC_FORCE_INCREMENT
        || mode == LockModeType.PESSIMISTIC_FORCE_INCREMENT) {
      if (mapping().version() == null) {
        throw new PersistenceException(
            mapping() + " has no version to increment. Give it a @Version field.");
      }
      unitOfWork().requireWritable();
      load();
      if (!isUnsaved() && mode != lockMode) {
        forceIncrement();
      }
    } else if (mode == LockModeType.OPTIMISTIC && !isUnsaved()) {
      verifyAtCommit();
    }
    // JPA declares the modes from the weakest to the strongest, and NONE last.
    if (mode != LockModeType.NONE
        && (lockMode == LockModeType.NONE || mode.compareTo(lockMode) > 0)) {
      lockMode = mode;
    }
  }

  /** Forgets the fields, so that they are read again. */
  void makeHollow() {
    blanks = null;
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
  void detach(boolean rolledBack) {
    DetachedMembers.remember(this, !rolledBack);
    boolean stays = !isUnsaved() && !(rolledBack && myLC.isNew());
    boolean remembers = stays && (!mapping().counters().isEmpty() || !getAllFieldsLoaded());
    release(remembers ? detachedState(loadedFieldSet()) : null);
  }

  private void release(@Nullable DetachedState state) {
    persistenceFlags = Persistable.READ_WRITE_OK;
    DetachedState.release(myPC, state);
    myPC = null;
  }

  @Override
  protected boolean offer(Entity entity) {
    if (!isHollow()) {
      return false;
    }
    Map<FieldMapping, @Nullable Object> unseen = unseenChanges();
    blanks = null;
    baseOn(entity);
    myLC = state(LifeCycleState.P_CLEAN);
    unitOfWork().loader().populate(this, entity);
    unseen.forEach(this::write);
    return true;
  }

  @Override
  protected void exposed() {
    List<FieldMapping> fields = mapping().fields();
    @Nullable Object[] values = new Object[fields.size()];
    Arrays.setAll(values, i -> fields.get(i).hasGetter() ? null : fields.get(i).get(myPC));
    blanks = values;
  }

  @Override
  protected boolean wasChangedUnseen() {
    return !unseenChanges().isEmpty();
  }

  private Map<FieldMapping, @Nullable Object> unseenChanges() {
    Map<FieldMapping, @Nullable Object> changes = Map.of();
    for (int i = 0; blanks != null && i < blanks.length; i++) {
      FieldMapping field = mapping().fields().get(i);
      Object value = field.hasGetter() ? null : field.get(myPC);
      if (value != blanks[i] && !(field.type().isPrimitive() && Objects.equals(value, blanks[i]))) {
        changes = changes.isEmpty() ? new HashMap<>() : changes;
        changes.put(field, value);
      }
    }
    return changes;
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

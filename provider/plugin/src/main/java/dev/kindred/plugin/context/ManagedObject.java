package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.VersionMapping;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Detachable;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.state.LifeCycleState;
import org.datanucleus.state.StateManagerImpl;
import org.jspecify.annotations.Nullable;

/**
 * The state manager of one persistent object. Beside DataNucleus's lifecycle state, it keeps the
 * entity that the object was read from or written as: a flush finds changes by comparing with that,
 * however they were made, and the store refuses the write if the entity has changed since.
 */
public abstract class ManagedObject extends StateManagerImpl {
  private final UnitOfWork unitOfWork;
  private final EntityMapping mapping;
  private final Key reference;
  private @Nullable Entity stored;
  private @Nullable Entity afterBulkUpdate;
  private boolean unsaved;
  private boolean identifying;
  private boolean incrementForced;

  /** The values that fields which are not insertable had when the object was inserted. */
  private @Nullable Map<FieldMapping, @Nullable Object> withheld;

  /** By field ordinal: the stored members of a relation, a counter's total or its handle. */
  private @Nullable Object @Nullable [] baselines;

  /**
   * What the relations that remove orphans held when the object was persisted, until its first
   * flush.
   */
  @Nullable Map<RelationField, @Nullable Object[]> firstMembers;

  /** This object's part in the flush that is running. */
  @Nullable PendingWrite pending;

  /** Makes the state manager of the object that a reference names. */
  protected ManagedObject(KindredContext context, EntityMapping mapping, Key reference) {
    super(context, mapping.metadata());
    this.unitOfWork = context.unitOfWork();
    this.mapping = mapping;
    this.reference = reference;
  }

  /** Returns the key by which references name an object in any state, or null if it has no id. */
  public static @Nullable Key referenceOf(EntityMapping mapping, Object instance) {
    ManagedObject object = of(instance);
    return object != null ? object.reference() : mapping.id().referenceOfObject(instance);
  }

  /** Returns the state manager of an object, whichever manager it belongs to, or null. */
  public static @Nullable ManagedObject of(Object instance) {
    return instance instanceof Persistable persistable
            && persistable.dnGetStateManager() instanceof ManagedObject object
        ? object
        : null;
  }

  /** Returns the unit of work that the object belongs to. */
  public final UnitOfWork unitOfWork() {
    return unitOfWork;
  }

  /** Returns the mapping of the object's class. */
  public final EntityMapping mapping() {
    return mapping;
  }

  /** Returns the key by which references name the object. */
  public final Key reference() {
    return reference;
  }

  /** Returns the application's object. */
  public final Object instance() {
    return myPC;
  }

  /** Returns the entity as it was last read or written, or null. */
  public final @Nullable Entity stored() {
    return stored;
  }

  /** Returns the entity that the store should have, which a bulk update may have made differ. */
  public final @Nullable Entity expected() {
    return afterBulkUpdate != null ? afterBulkUpdate : stored;
  }

  /**
   * Hears of a bulk update, which leaves the object as it is. Its own changes will be written over
   * the result, unless its version is out of date now.
   */
  public final void changedInBulk(Entity before, Entity after) {
    VersionMapping version = mapping.version();
    if (before.equals(expected())
        && (version == null
            || Objects.equals(before.get(version.property()), after.get(version.property())))) {
      afterBulkUpdate = after;
    }
  }

  /** Writes a new state of the object, keeping what bulk updates did to its other properties. */
  protected final Entity writeOver(Entity before, Entity after) {
    Entity current = requireNonNull(expected());
    Entity merged = after;
    if (afterBulkUpdate != null) {
      Entity.Builder builder = current.toBuilder();
      Stream.of(before, after)
          .flatMap(entity -> entity.properties().keySet().stream())
          .filter(name -> !Objects.equals(before.get(name), after.get(name)))
          .forEach(name -> builder.set(name, after.get(name)));
      merged =
          builder.build().withKey(after.key().equals(before.key()) ? current.key() : after.key());
    }
    Session session = unitOfWork.session();
    Entity written =
        merged.key().equals(current.key())
            ? session.update(current, merged)
            : session.move(current, merged);
    if (afterBulkUpdate == null) {
      return written;
    }
    afterBulkUpdate = written;
    return after.withKey(written.key());
  }

  /** Makes the commit fail if the entity has changed since it was read. */
  public final void verifyAtCommit() {
    Entity entity = unitOfWork.loader().entityOf(this);
    baseOn(writeOver(entity, entity));
  }

  /** Tells whether the transaction's writes do not include the object yet. */
  public final boolean isUnsaved() {
    return unsaved;
  }

  /** Tells whether only the id is known. */
  public final boolean isHollow() {
    return stored == null && !unsaved;
  }

  /** Tells whether the application has removed the object. */
  public final boolean isRemoved() {
    return myLC.isDeleted();
  }

  /** Returns a field's value, loading it if need be. */
  public final @Nullable Object read(FieldMapping field) {
    if (!loadedFields[field.number()]) {
      unitOfWork.loader().loadFields(this, new int[] {field.number()});
    }
    return field.get(myPC);
  }

  /** Sets a field on the application's behalf, so that it counts as changed. */
  public final void write(FieldMapping field, @Nullable Object value) {
    FieldMapping own = mapping.fields().get(field.number());
    if (own != field) {
      read(own);
      field.set(myPC, value);
    }
    updateField(myPC, own.number(), own == field ? value : own.get(myPC));
  }

  /** Makes the next flush raise the version, even if nothing has changed. */
  public final void forceIncrement() {
    incrementForced = true;
  }

  /** Tells whether a write was forced, and forgets it. */
  protected final boolean takeForcedIncrement() {
    boolean forced = incrementForced;
    incrementForced = false;
    return forced;
  }

  /** Returns what the object must remember once it is detached with the given fields. */
  public final DetachedState detachedState(BitSet loaded) {
    long[] totals = new long[mapping.counters().isEmpty() ? 0 : loadedFields.length];
    for (CounterField counter : mapping.counters()) {
      totals[counter.number()] = baseline(counter) instanceof Long total ? total : 0;
    }
    return new DetachedState(
        myID,
        transactionalVersion,
        loaded,
        new BitSet(),
        totals,
        CounterOwner.incarnation(stored),
        isHollow());
  }

  /** Returns the numbers of the fields that have their values. */
  public final BitSet loadedFieldSet() {
    BitSet loaded = new BitSet(loadedFields.length);
    for (int i = 0; i < loadedFields.length; i++) {
      loaded.set(i, loadedFields[i]);
    }
    return loaded;
  }

  /** Takes in an entity that was read, and tells whether the object now has to be completed. */
  protected abstract boolean offer(Entity entity);

  /** Loads what comes with the object, once the objects read with it exist. */
  protected abstract void completeLoad();

  /** Tells whether a relation's members are read along with the object. */
  protected abstract boolean loadsAtOnce(RelationField field);

  /** Moves to the lifecycle state of a removed object. */
  protected abstract void markRemoved();

  /** Runs when a hollow object is given out, rather than read at once. */
  protected void exposed() {}

  /** Tells whether a hollow object was changed in a way that did not load it. */
  protected boolean wasChangedUnseen() {
    return false;
  }

  /** Runs before a collection or counter in a field changes. */
  protected void beforeChange(FieldMapping field) {}

  /** Runs after a collection or counter in a field has changed. */
  protected void afterChange() {}

  /** Runs when a field has been given its stored value. */
  protected void fieldLoaded(FieldMapping field) {}

  /** Makes an entity the one that changes are compared with. */
  protected final void baseOn(Entity entity) {
    stored = entity;
    unsaved = false;
    VersionMapping version = mapping.version();
    if (version != null) {
      setVersion(version.read(entity));
    }
  }

  /** Forgets what was read, so that the next load goes to the store. */
  protected final void forgetStored() {
    stored = null;
    afterBulkUpdate = null;
    withheld = null;
    unitOfWork.mergedChanges.dropped(this);
    for (int i = 0; baselines != null && i < baselines.length; i++) {
      // The application may still hold a counter, which has to go on working.
      if (baselines[i] instanceof FieldCounter counter) {
        counter.discardChanges();
      } else {
        baselines[i] = null;
      }
    }
  }

  /** Takes in a later state of the entity, and loads the fields that differ in it. */
  protected final void reload(Entity latest, List<FieldMapping> outdated) {
    afterBulkUpdate = null;
    baseOn(latest);
    for (FieldMapping field : outdated) {
      loadedFields[field.number()] = false;
      field.relations().forEach(relation -> setBaseline(relation, null));
    }
    unitOfWork
        .loader()
        .loadFields(this, outdated.stream().mapToInt(FieldMapping::number).toArray());
  }

  /** Returns one of the API's lifecycle states. */
  protected final LifeCycleState state(int type) {
    return myEC.getApiAdapter().getLifeCycleState(type);
  }

  /** Starts with only an id, in a new object or in one of the application's. */
  final void startHollow(@Nullable Persistable given) {
    myLC = state(LifeCycleState.HOLLOW);
    persistenceFlags = Persistable.LOAD_REQUIRED;
    myPC = given != null ? given : mapping.newInstance(this);
    if (given != null) {
      given.dnReplaceStateManager(this);
      given.dnReplaceFlags();
    }
    markPKFieldsAsLoaded();
    if (given == null && !mapping.id().fields().isEmpty()) {
      identifying = true;
      mapping.id().assign(myPC, reference, unitOfWork.loader().references());
      identifying = false;
    }
    identify();
  }

  final void startNew(Persistable instance) {
    myLC = state(LifeCycleState.P_NEW);
    persistenceFlags = Persistable.LOAD_REQUIRED;
    myPC = instance;
    unsaved = true;
    Arrays.fill(loadedFields, true);
    instance.dnReplaceStateManager(this);
    instance.dnReplaceFlags();
    identify();
  }

  /** JPA has no object ids, so under JDO the objects of its classes go by their references. */
  private void identify() {
    if (mapping.isJpa()) {
      myID = reference;
    } else if (mapping.id().fields().isEmpty()) {
      myID =
          myEC.getNucleusContext()
              .getIdentityManager()
              .getDatastoreId(cmd.getFullClassName(), reference.id());
    } else {
      myID = myEC.getNucleusContext().getIdentityManager().getApplicationId(myPC, cmd);
    }
  }

  /** Reads a hollow object, unless it is only being given its id. */
  public final void load() {
    if (isHollow() && !identifying) {
      unitOfWork.loader().entityOf(this);
    }
  }

  /** Tells whether a field that is not insertable still has the value that its insert left out. */
  final boolean withholds(FieldMapping field, @Nullable Object value) {
    if (unsaved) {
      withheld = withheld == null ? new HashMap<>() : withheld;
      withheld.put(field, value);
    } else if (withheld != null && !Objects.equals(withheld.get(field), value)) {
      withheld.remove(field);
    }
    return withheld != null && withheld.containsKey(field);
  }

  final void markLoaded(FieldMapping field) {
    loadedFields[field.number()] = true;
  }

  /** DataNucleus does not know the ids of JPA's classes. */
  @Override
  protected final void markPKFieldsAsLoaded() {
    for (FieldMapping id : mapping.id().fields()) {
      markLoaded(id);
    }
  }

  final void assignLoaded(FieldMapping field, @Nullable Object value) {
    // Flagged first, since a property's setter may read its getter.
    loadedFields[field.number()] = true;
    field.set(myPC, value);
    Conversions conversions = Conversions.of(this, field);
    if (conversions != null && stored != null) {
      conversions.loaded(value, stored.get(field.property()));
    }
    fieldLoaded(field);
  }

  final void deleted() {
    forgetStored();
    unsaved = true;
  }

  /** Undoes a removal that is not committed yet. */
  final void restore() {
    myLC = state(myLC.isNew() ? LifeCycleState.P_NEW : LifeCycleState.P_CLEAN);
  }

  final @Nullable Object baseline(FieldMapping field) {
    return baselines == null ? null : baselines[field.ordinal()];
  }

  final void setBaseline(FieldMapping field, @Nullable Object baseline) {
    if (baselines == null) {
      baselines = new Object[mapping.fieldCount()];
    }
    baselines[field.ordinal()] = baseline;
  }

  @Override
  protected void loadFieldsFromDatastore(int[] fieldNumbers) {
    if (!unsaved) {
      unitOfWork.loader().loadFields(this, fieldNumbers);
    }
  }

  @Override
  protected final int[] loadFieldsFromLevel2Cache(int[] fieldNumbers) {
    return fieldNumbers;
  }

  @Override
  protected final void updateLevel2CacheForFields(int[] fieldNumbers) {}

  @Override
  protected final void replaceField(Persistable instance, int fieldNumber, @Nullable Object value) {
    mapping.fields().get(fieldNumber).set(instance, value);
  }

  /** Leaves out DataNucleus's wrappers and orphan removal, whose work the flush does. */
  @Override
  public final void setObjectField(
      Persistable instance, int fieldNumber, @Nullable Object current, @Nullable Object value) {
    if (instance == myPC) {
      updateField(instance, fieldNumber, value);
      afterChange();
    } else {
      replaceField(instance, fieldNumber, value);
    }
  }

  @Override
  public final @Nullable Object[] replacingDetachedState(
      Detachable instance, @Nullable Object @Nullable [] current) {
    return detachedState(loadedFieldSet()).toArray();
  }

  @Override
  public final void flush() {
    myEC.flush();
  }

  @Override
  public final String toString() {
    return reference.toString();
  }
}

package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.LockMode;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.References;
import dev.kindred.plugin.mapping.RelationField;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/**
 * Turns entities into managed objects. What an object needs from further entities is queued and
 * read in batches, so a long chain of eager relations costs no stack.
 */
public final class Loader {
  private final UnitOfWork work;
  private final StoredMembers storedMembers;
  private final FieldLoader fields;
  private final List<ManagedObject> incomplete = new ArrayList<>();
  private int depth;
  private @Nullable Predicate<RelationField> deferred;

  Loader(UnitOfWork work) {
    this.work = work;
    this.storedMembers = new StoredMembers(work);
    this.fields = new FieldLoader(work, this);
  }

  /**
   * Returns the managed object for an entity that was read through the unit of work's session. The
   * mapping may be any of the entity's hierarchy.
   */
  public Object objectFor(EntityMapping mapping, Entity entity) {
    return loading(() -> adopt(mapping, entity)).instance();
  }

  /** Returns the managed objects for entities, loading their eager relations together. */
  public List<Object> objectsFor(EntityMapping mapping, List<Entity> entities) {
    return loading(
        () -> {
          List<Object> instances = new ArrayList<>(entities.size());
          for (Entity entity : entities) {
            instances.add(adopt(mapping, entity).instance());
          }
          return instances;
        });
  }

  /**
   * Returns the source of managed objects for values that are read outside any object, as a query's
   * are.
   */
  public References references() {
    return fields;
  }

  /**
   * Returns the object that a reference names, hollow if it has not been read. Where subclasses
   * exist, its class has to be read.
   */
  public ManagedObject reference(EntityMapping mapping, Key reference) {
    ManagedObject object = work.known(reference);
    if (object != null && mapping.type().isInstance(object.instance())) {
      return object;
    }
    Entity entity = mapping.polymorphic() ? loading(() -> storedMembers.locate(reference)) : null;
    EntityMapping actual =
        entity == null ? mapping : loading(() -> work.shared().mappings().classOf(mapping, entity));
    if (actual.isAbstract()
        || !mapping.type().isAssignableFrom(actual.type())
        || object != null && !object.isHollow()) {
      throw work.failures()
          .create(
              Problem.NOT_FOUND,
              "The store has no " + mapping.name() + " with the key " + reference + ".");
    }
    ManagedObject unread = hollow(actual, reference);
    unread.exposed();
    return unread;
  }

  /**
   * Returns the object that a reference names, even if it is removed, or null if there is none of
   * the class.
   */
  public @Nullable ManagedObject find(EntityMapping mapping, Key reference) {
    ManagedObject known = work.known(reference);
    if (known == null || known.isHollow()) {
      return reread(mapping, reference);
    }
    return depth == 0 && !incomplete.isEmpty()
        ? loading(() -> ifOf(mapping, known))
        : ifOf(mapping, known);
  }

  /** Like {@link #find}, but asks the store even about an object that has been read. */
  public @Nullable ManagedObject reread(EntityMapping mapping, Key reference) {
    Supplier<@Nullable ManagedObject> read =
        () -> {
          Duration wait = work.context().readLockTimeout(mapping);
          Entity entity =
              wait == null
                  ? storedMembers.locate(reference)
                  : work.session().lock(List.of(reference), LockMode.EXCLUSIVE, wait).get(0);
          new TableTwins(work).requireAlone(mapping, reference);
          return entity == null ? null : ifOf(mapping, adopt(mapping, entity));
        };
    return loadsAlone(mapping) && !work.context().getMultithreaded()
        ? completing(read)
        : loading(read);
  }

  /** Tells whether one read gives all that an object comes with, so that it needs no snapshot. */
  private boolean loadsAlone(EntityMapping mapping) {
    if (mapping.polymorphic()) {
      return false;
    }
    for (CounterField field : mapping.counters()) {
      if (field.numeric() && field.maxAge().isZero()) {
        return false;
      }
    }
    for (RelationField field : mapping.relations()) {
      if (field.eager()
          || work.context().managesRelations()
          || !field.many() && !FieldLoader.isNamed(field)) {
        return false;
      }
    }
    return true;
  }

  /** Returns an object's entity, reading it if the object is hollow. */
  public Entity entityOf(ManagedObject object) {
    if (object.stored() == null) {
      reread(object.mapping(), object.reference());
    }
    Entity entity = object.stored();
    if (entity == null) {
      ManagedObject actual = work.known(object.reference());
      String message =
          actual == null || actual.stored() == null
              ? object + " is not in the store."
              : "%s is stored as %s, but was asked for as %s without being read. Find it by its own class, or validate the id."
                  .formatted(object, actual.mapping().name(), object.mapping().name());
      throw work.failures().create(Problem.NOT_FOUND, message, null, object.instance());
    }
    return entity;
  }

  /**
   * Loads one relation of many objects, in batches, and returns its members. It passes over nulls,
   * objects that this manager does not have, and those of classes without the field.
   */
  public List<Object> fetch(Collection<?> instances, RelationField field) {
    return loading(
        () -> {
          List<ManagedObject> holders =
              managedAmong(instances.stream().filter(field.declaring().type()::isInstance));
          load(holders);
          List<ManagedObject> present =
              holders.stream().filter(holder -> !holder.isHollow() && !holder.isRemoved()).toList();
          storedMembers.readAhead(
              present.stream().filter(holder -> lacks(holder, field)).toList(), field);
          List<Object> members = new ArrayList<>();
          for (ManagedObject holder : present) {
            members.addAll(Cascades.members(field, holder.read(field)));
          }
          List<ManagedObject> reached = managedAmong(members.stream());
          load(reached);
          return reached.stream().map(ManagedObject::instance).toList();
        });
  }

  /**
   * Runs a read whose objects leave some eager relations unloaded. The objects behind them load as
   * mapped.
   */
  public <T extends @Nullable Object> T deferring(
      Predicate<RelationField> relations, Supplier<T> read) {
    Predicate<RelationField> outer = deferred;
    deferred = relations;
    try {
      return read.get();
    } finally {
      deferred = outer;
    }
  }

  /** Tells whether a relation is eager in the load that is running. */
  public boolean isEager(RelationField field) {
    return field.eager() && (deferred == null || !deferred.test(field));
  }

  /** Gives the fields of a newly read object their values, where that needs no further read. */
  public void populate(ManagedObject object, Entity entity) {
    fields.populate(object, entity);
  }

  /** Loads fields of an object, unless they have their values. */
  public void loadFields(ManagedObject object, int[] numbers) {
    loading(
        () -> {
          Entity entity = object.mapping().layout().mirrored(entityOf(object));
          for (int number : numbers) {
            if (!object.isFieldLoaded(number)) {
              fields.assign(object, object.mapping().fields().get(number), entity);
            }
          }
          return object;
        });
  }

  /** Reads the members of a relation, and notes them as what later changes are compared with. */
  List<ManagedObject> members(ManagedObject object, RelationField field) {
    return loading(
        () -> {
          List<ManagedObject> members = new ArrayList<>();
          List<Key> references = new ArrayList<>();
          List<Entity> stored = storedMembers.read(object, entityOf(object), field);
          for (Entity entity : new Locks(work).ifReadsLock(field.target(), stored)) {
            ManagedObject member = adopt(field.target(), entity);
            if (!member.isRemoved()) {
              members.add(member);
              references.add(member.reference());
            }
          }
          object.setBaseline(field, references);
          return members;
        });
  }

  /** Reads the objects whose stored references in a field include a member. */
  List<ManagedObject> holders(Key member, RelationField field) {
    return loading(
        () ->
            storedMembers.holders(member, field).stream()
                .filter(field.declaring()::includes)
                .map(entity -> adopt(field.declaring(), entity))
                .toList());
  }

  /** Reads a relation's members into a new collection, array or map. */
  Object container(ManagedObject object, RelationField field) {
    return loading(() -> fields.container(object, field));
  }

  /**
   * Returns the position after the last of an ordered list, or -1 if its members have to be read to
   * tell.
   */
  long nextPosition(ManagedObject object, RelationField field) {
    return loading(() -> storedMembers.nextPosition(object, field));
  }

  /** Reads entities in one batch, for the rest of the load that is running. */
  void readAhead(Collection<Key> references) {
    storedMembers.readAhead(references);
  }

  private List<ManagedObject> managedAmong(Stream<?> instances) {
    return instances
        .filter(Objects::nonNull)
        .map(work::managed)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Reads the hollow ones among some objects, in one batch. */
  public void load(Collection<ManagedObject> objects) {
    loading(
        () -> {
          List<ManagedObject> hollow = objects.stream().filter(ManagedObject::isHollow).toList();
          readAhead(hollow.stream().map(ManagedObject::reference).toList());
          hollow.forEach(object -> reread(object.mapping(), object.reference()));
          return hollow;
        });
  }

  private static boolean lacks(ManagedObject object, RelationField field) {
    return object.stored() != null
        && (!object.isFieldLoaded(field.number()) || CurrentMembers.isUnloaded(object, field));
  }

  private static @Nullable ManagedObject ifOf(EntityMapping mapping, ManagedObject object) {
    return object.mapping() == mapping || mapping.type().isInstance(object.instance())
        ? object
        : null;
  }

  private ManagedObject hollow(EntityMapping mapping, Key reference) {
    return adoptHollow(mapping, reference, null);
  }

  /** Starts to manage an object of which only the id counts, or a new one if none is given. */
  public ManagedObject adoptHollow(
      EntityMapping mapping, Key reference, @Nullable Object instance) {
    ManagedObject object = work.context().newStateManager(mapping, reference);
    object.startHollow((Persistable) instance);
    work.register(object);
    return object;
  }

  private ManagedObject adopt(EntityMapping relative, Entity entity) {
    EntityMapping mapping = work.shared().mappings().classOf(relative, entity);
    Key reference = mapping.id().referenceOf(entity.key());
    ManagedObject object = work.known(reference);
    // A hollow object of another class stands for nothing, and stays hollow.
    if (object == null || object.mapping() != mapping && object.isHollow()) {
      object = hollow(mapping, reference);
    }
    if (object.mapping() == mapping && object.offer(entity)) {
      incomplete.add(object);
    }
    return object;
  }

  void forgetIncomplete() {
    incomplete.clear();
  }

  /** Runs a load that sees one state of the store. */
  private <T extends @Nullable Object> T loading(Supplier<T> load) {
    return work.context()
        .alone(
            () -> depth > 0 ? completing(load) : work.session().inOneState(() -> completing(load)));
  }

  /**
   * Runs a load, and when it is the outermost one completes every object that it has read. Those
   * that a passing failure leaves incomplete are completed by the next.
   */
  private <T extends @Nullable Object> T completing(Supplier<T> load) {
    T result;
    List<ManagedObject> completed = List.of();
    boolean resumable = false;
    Predicate<RelationField> outer = deferred;
    depth++;
    try {
      result = load.get();
      if (depth == 1 && !incomplete.isEmpty()) {
        completed = completeAll();
      }
    } catch (RuntimeException e) {
      resumable = DatastoreException.isPassing(e);
      throw work.failures().translate(e);
    } finally {
      if (--depth == 0) {
        if (!resumable) {
          incomplete.clear();
        }
        storedMembers.endLoad();
      }
    }
    for (ManagedObject object : completed) {
      if (object.isConnected()) {
        work.context().runCallbacks(LifecycleEvent.POST_LOAD, object.mapping(), object.instance());
      }
    }
    deferred = outer;
    return result;
  }

  private List<ManagedObject> completeAll() {
    incomplete.removeIf(object -> !object.isConnected() || object.isHollow());
    for (int done = 0; done < incomplete.size(); ) {
      List<ManagedObject> batch = List.copyOf(incomplete.subList(done, incomplete.size()));
      done += batch.size();
      readRelations(batch);
      CounterTotals.load(work, batch);
      for (ManagedObject object : batch) {
        object.completeLoad();
      }
      deferred = null;
    }
    return List.copyOf(incomplete);
  }

  /** Reads, relation by relation, what completing some objects will ask for. */
  private void readRelations(List<ManagedObject> batch) {
    Map<RelationField, List<ManagedObject>> wanted = null;
    for (ManagedObject object : batch) {
      for (RelationField field : object.mapping().relations()) {
        if (object.stored() != null
            && !field.inMapOfEntities()
            && (object.loadsAtOnce(field)
                || !field.many()
                    && field.target().polymorphic()
                    && !work.context().managesRelations())) {
          wanted = wanted == null ? new LinkedHashMap<>() : wanted;
          wanted.computeIfAbsent(field, unused -> new ArrayList<>()).add(object);
        }
      }
    }
    if (wanted != null) {
      wanted.forEach((field, holders) -> storedMembers.readAhead(holders, field));
    }
  }
}

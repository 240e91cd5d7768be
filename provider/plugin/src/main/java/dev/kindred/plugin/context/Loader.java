package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns entities into managed objects. What an object needs from further entities is queued and
 * read in batches, so a long chain of eager relations costs no stack.
 */
public final class Loader {
  private final UnitOfWork work;
  private final StoredMembers storedMembers;
  private final List<ManagedObject> incomplete = new ArrayList<>();
  private int depth;

  Loader(UnitOfWork work) {
    this.work = work;
    this.storedMembers = new StoredMembers(work);
  }

  /** Returns the managed object for an entity that was read through the unit of work's session. */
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

  /** Returns the object that a reference names, hollow if it has not been read. */
  public ManagedObject reference(EntityMapping mapping, Key reference) {
    ManagedObject object = work.known(reference);
    if (object == null) {
      object = work.context().newStateManager(mapping, reference);
      object.startHollow();
      work.register(object);
    }
    return object;
  }

  /** Returns the object that a reference names, even if it is removed, or null if there is none. */
  public @Nullable ManagedObject find(EntityMapping mapping, Key reference) {
    ManagedObject known = work.known(reference);
    return known != null && !known.isHollow() ? known : reread(mapping, reference);
  }

  /** Like {@link #find}, but asks the store even about an object that has been read. */
  public @Nullable ManagedObject reread(EntityMapping mapping, Key reference) {
    return loading(
        () -> {
          Entity entity = work.session().locate(reference);
          return entity == null ? null : adopt(mapping, entity);
        });
  }

  /** Returns an object's entity, reading it if the object is hollow. */
  public Entity entityOf(ManagedObject object) {
    if (object.stored() == null) {
      reread(object.mapping(), object.reference());
    }
    Entity entity = object.stored();
    if (entity == null) {
      throw work.failures()
          .create(Problem.NOT_FOUND, object + " is not in the store.", null, object.instance());
    }
    return entity;
  }

  /** Gives the fields of a newly read object their values, where that needs no further read. */
  public void populate(ManagedObject object, Entity entity) {
    for (FieldMapping field : object.mapping().fields()) {
      assignWithoutReading(object, field, entity, true);
    }
  }

  /** Loads fields of an object, unless they have their values. */
  public void loadFields(ManagedObject object, int[] numbers) {
    loading(
        () -> {
          Entity entity = entityOf(object);
          for (int number : numbers) {
            FieldMapping field = object.mapping().fields().get(number);
            if (!object.isFieldLoaded(number)
                && !assignWithoutReading(object, field, entity, false)) {
              assignByReading(object, field);
            }
          }
          return object;
        });
  }

  /** Reads the members of a relation, and notes them as what later changes are compared with. */
  List<Object> members(ManagedObject object, RelationField field) {
    return loading(
        () -> {
          List<Object> instances = new ArrayList<>();
          List<Key> references = new ArrayList<>();
          for (Entity entity : storedMembers.read(object, entityOf(object), field)) {
            ManagedObject member = adopt(field.target(), entity);
            if (!member.isRemoved()) {
              instances.add(member.instance());
              references.add(member.reference());
            }
          }
          object.setBaseline(field, references);
          return instances;
        });
  }

  private ManagedObject adopt(EntityMapping mapping, Entity entity) {
    ManagedObject object = reference(mapping, mapping.id().referenceOf(entity.key()));
    if (object.offer(entity)) {
      incomplete.add(object);
    }
    return object;
  }

  /** With {@code lazily}, relations get hollow objects and unloaded collections. */
  private boolean assignWithoutReading(
      ManagedObject object, FieldMapping field, Entity entity, boolean lazily) {
    if (field instanceof ValueField value) {
      object.assignLoaded(field, value.read(entity));
    } else if (field instanceof EmbeddedField embedded) {
      object.assignLoaded(field, embedded.read(entity));
    } else if (field instanceof CounterField counter && !counter.numeric()) {
      object.assignLoaded(field, FieldCounter.of(object, counter));
    } else if (field instanceof RelationField relation) {
      return lazily && assignLazily(object, relation, entity);
    }
    return !(field instanceof CounterField counter && counter.numeric());
  }

  private boolean assignLazily(ManagedObject object, RelationField field, Entity entity) {
    if (field.many()) {
      LazyCollection collection = LazyMembers.collectionFor(object, field);
      if (collection != null) {
        object.assignLoaded(field, collection);
      }
      return collection != null;
    }
    List<Key> named = StoredMembers.namedBy(entity, field);
    if (named != null) {
      object.assignLoaded(
          field, named.isEmpty() ? null : reference(field.target(), named.get(0)).instance());
    }
    return named != null;
  }

  private void assignByReading(ManagedObject object, FieldMapping field) {
    if (!(field instanceof RelationField relation)) {
      CounterTotals.load(work, List.of(object));
    } else if (!relation.many()) {
      List<Object> members = members(object, relation);
      object.assignLoaded(field, members.isEmpty() ? null : members.get(0));
    } else if (LazyMembers.collectionFor(object, relation) instanceof Collection<?> lazy) {
      object.assignLoaded(field, lazy);
      ((LazyCollection) lazy).members().read();
    } else {
      Collection<@Nullable Object> collection = relation.newCollection();
      collection.addAll(members(object, relation));
      object.assignLoaded(field, collection);
    }
  }

  /** Runs a load, and when it is the outermost one completes every object that it has read. */
  private <T extends @Nullable Object> T loading(Supplier<T> load) {
    T result;
    List<ManagedObject> completed = List.of();
    depth++;
    try {
      result = load.get();
      if (depth == 1 && !incomplete.isEmpty()) {
        completed = completeAll();
      }
    } catch (DatastoreException | MappingException e) {
      throw work.failures().translate(e);
    } finally {
      if (--depth == 0) {
        incomplete.clear();
        storedMembers.closeView();
      }
    }
    for (ManagedObject object : completed) {
      if (object.isConnected()) {
        work.context().runCallbacks(LifecycleEvent.POST_LOAD, object.mapping(), object.instance());
      }
    }
    return result;
  }

  private List<ManagedObject> completeAll() {
    List<ManagedObject> completed = new ArrayList<>(incomplete.size());
    while (!incomplete.isEmpty()) {
      List<ManagedObject> batch = List.copyOf(incomplete);
      incomplete.clear();
      readEagerReferences(batch);
      CounterTotals.load(work, batch);
      for (ManagedObject object : batch) {
        object.completeLoad();
      }
      completed.addAll(batch);
    }
    return completed;
  }

  private void readEagerReferences(List<ManagedObject> batch) {
    Map<Key, EntityMapping> hollow = null;
    for (ManagedObject object : batch) {
      for (RelationField field : object.mapping().relations()) {
        Object value =
            field.eager() && object.isFieldLoaded(field.number())
                ? field.get(object.instance())
                : null;
        ManagedObject member = value == null ? null : work.managed(value);
        if (member != null && member.isHollow()) {
          hollow = hollow == null ? new LinkedHashMap<>() : hollow;
          hollow.put(member.reference(), member.mapping());
        }
      }
    }
    if (hollow != null) {
      Iterator<EntityMapping> mappings = hollow.values().iterator();
      for (Entity entity : work.session().locate(List.copyOf(hollow.keySet()))) {
        EntityMapping mapping = mappings.next();
        if (entity != null) {
          adopt(mapping, entity);
        }
      }
    }
  }
}

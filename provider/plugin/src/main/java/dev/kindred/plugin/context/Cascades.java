package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/** Persists, removes and walks objects along their relations, without recursion. */
public final class Cascades {
  private final UnitOfWork work;

  Cascades(UnitOfWork work) {
    this.work = work;
  }

  /** Returns the members in a field's value that are in memory, loading none. */
  public static Collection<?> membersInMemory(RelationField field, @Nullable Object value) {
    return value instanceof LazyCollection lazy ? lazy.members().inMemory() : members(field, value);
  }

  /** Returns the members in a field's value, loading a collection if need be. */
  public static Collection<?> members(RelationField field, @Nullable Object value) {
    if (value instanceof LazyCollection lazy) {
      return lazy.members().read();
    }
    return value == null || field.many() || field.repeated()
        ? Container.values(value)
        : List.of(value);
  }

  /** Makes an object persistent, with all that it cascades to, and returns the managed object. */
  public Object persist(Object instance) {
    ManagedObject root = manage(instance, null, 0);
    if (!root.mapping().relations().isEmpty()) {
      persistMembers(root);
    }
    return root.instance();
  }

  /** Persists what an object's fields cascade to. Managed members wait for the flush. */
  void persistMembers(ManagedObject root) {
    walk(
        root,
        Cascade.PERSIST,
        (holder, field, member) -> {
          ManagedObject managed = work.managed(member);
          if (work.context().hasDroppedOut(member) || managed != null && !managed.isRemoved()) {
            return null;
          }
          boolean owned = field.storage() == RelationField.Storage.CHILDREN;
          ManagedObject persisted = manage(member, owned ? holder : null, 0);
          if (persisted.instance() != member) {
            replaceMember(holder, field, member, persisted.instance());
          } else if (managed == null && persisted.isUnsaved()) {
            work.context().persistedThrough(holder, persisted);
          }
          return persisted;
        });
  }

  /** Removes an object, with all that it cascades to. */
  public void remove(ManagedObject root) {
    Deque<ManagedObject> queue = new ArrayDeque<>(List.of(root));
    for (ManagedObject object = queue.poll(); object != null; object = queue.poll()) {
      if (object.isRemoved()) {
        continue;
      } else if (object.isHollow()) {
        work.loader().entityOf(object);
      }
      work.announce(LifecycleEvent.PRE_REMOVE, object.mapping(), object.instance());
      for (RelationField field : object.mapping().relations()) {
        if (field.cascades(Cascade.REMOVE)) {
          queueDependents(object, field, queue);
        }
      }
      object.markRemoved();
      work.lifecycleChanged(object);
    }
  }

  /** Removes the managed objects that an object which was never persisted cascades to. */
  public void removeMembers(Object instance) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> queue = new ArrayDeque<>(List.of(instance));
    for (Object next = queue.poll(); next != null; next = queue.poll()) {
      ManagedObject managed = work.managed(next);
      if (managed != null) {
        remove(managed);
      } else if (seen.add(next)) {
        for (RelationField field : work.mappingOf(next.getClass()).relations()) {
          if (field.cascades(Cascade.REMOVE)) {
            membersInMemory(field, field.get(next)).stream()
                .filter(Objects::nonNull)
                .forEach(queue::add);
          }
        }
      }
    }
  }

  /** Returns an object and the managed ones that an operation cascades to from it, loading none. */
  public Set<ManagedObject> closure(ManagedObject root, Cascade operation) {
    Set<ManagedObject> reached = new LinkedHashSet<>(List.of(root));
    walk(
        root,
        operation,
        (holder, field, member) -> {
          ManagedObject managed = work.managed(member);
          return managed != null && reached.add(managed) ? managed : null;
        });
    return reached;
  }

  /** Tells whether a member's own side of the relation names an object other than the holder. */
  boolean pointsElsewhere(ManagedObject member, RelationField field, ManagedObject holder) {
    RelationField back = field.opposite();
    if (back == null
        || back.many()
        || field.holder()
        || back.number() < 0
        || back.readOnly()
        || !member.isFieldLoaded(back.number())) {
      return false;
    }
    Object other = back.get(member.instance());
    return other != null && !holder.reference().equals(work.referenceOf(back.target(), other));
  }

  /** Visits a member, and returns the object to go on from, or null. */
  private interface Step {
    @Nullable ManagedObject visit(ManagedObject holder, RelationField field, Object member);
  }

  private static void walk(ManagedObject root, Cascade operation, Step step) {
    Deque<ManagedObject> queue = new ArrayDeque<>(4);
    for (ManagedObject holder = root; holder != null; holder = queue.poll()) {
      for (RelationField field : holder.mapping().relations()) {
        if (field.cascades(operation) && holder.isFieldLoaded(field.number())) {
          // A copy, since callbacks and attaching may change the collection.
          for (Object member : membersInMemory(field, field.get(holder.instance())).toArray()) {
            ManagedObject next = member == null ? null : step.visit(holder, field, member);
            if (next != null) {
              queue.add(next);
            }
          }
        }
      }
    }
  }

  private void queueDependents(
      ManagedObject object, RelationField field, Deque<ManagedObject> queue) {
    for (Object member : members(field, object.read(field)).toArray()) {
      Key reference = member == null ? null : work.referenceOf(field.target(), member);
      ManagedObject dependent =
          reference == null ? null : work.loader().find(field.target(), reference);
      if (dependent != null && !pointsElsewhere(dependent, field, object)) {
        queue.add(dependent);
      }
    }
  }

  /** Makes one object persistent, and none that it holds. */
  ManagedObject manage(Object instance, @Nullable ManagedObject owner, int depth) {
    ManagedObject object = ManagedObject.of(instance);
    if (object != null && object.unitOfWork() == work) {
      if (object.isRemoved() && !work.context().managesRelations()) {
        object.restore();
        work.lifecycleChanged(object);
      }
      return object;
    }
    EntityMapping mapping = work.mappingOf(instance.getClass());
    if (object != null) {
      throw work.failures()
          .create(
              Problem.EXISTS,
              object + " belongs to another manager. Merge it, or find it in this one.",
              null,
              instance);
    } else if (((Persistable) instance).dnIsDetached()) {
      return requireNonNull(work.managed(work.context().persistDetached(mapping, instance)));
    }
    return insert(mapping, instance, owner, depth);
  }

  /** Starts to manage a new object. */
  private ManagedObject insert(
      EntityMapping mapping, Object instance, @Nullable ManagedObject owner, int depth) {
    IdMapping ids = mapping.id();
    if (ids.generated()
        && !ids.isKey()
        && !work.context().keepsGivenIds()
        && ids.referenceOfObject(instance) != null
        && mapping.derivedIds().isEmpty()) {
      return requireNonNull(work.managed(work.context().persistDetached(mapping, instance)));
    }
    work.context().beforePersist(instance);
    work.context().runCallbacks(LifecycleEvent.PRE_PERSIST, mapping, instance);
    Key reference = new NewIds(work, this).assign(mapping, instance, owner, depth);
    mapping.generateValues(instance, work.shared().store());
    ManagedObject earlier = work.known(reference);
    if (earlier != null && !earlier.isRemoved()) {
      throw work.failures()
          .create(
              Problem.EXISTS,
              "This manager already has another object with the id " + reference + ".",
              null,
              instance);
    }
    ManagedObject object = work.context().newStateManager(mapping, reference);
    object.startNew((Persistable) instance);
    work.register(object);
    for (CounterField counter : mapping.counters()) {
      if (!counter.numeric()) {
        FieldCounter.inField(object, counter);
      }
    }
    linkToKeyParent(object);
    Orphans.noteFirstMembers(object);
    if (work.context().managesRelations() && !work.isFlushing()) {
      work.earlyChanges.note(object);
    }
    work.lifecycleChanged(object);
    return object;
  }

  /** An id that is a key can name the owner by itself. */
  private void linkToKeyParent(ManagedObject object) {
    Key parent = object.reference().parent();
    for (RelationField field :
        parent == null ? List.<RelationField>of() : object.mapping().relations()) {
      if (field.storage() == RelationField.Storage.OWNER
          && field.get(object.instance()) == null
          && requireNonNull(parent).kind().equals(field.target().kind())) {
        field.set(
            object.instance(),
            work.loader()
                .reference(field.target(), field.target().id().referenceOf(parent))
                .instance());
      }
    }
  }

  /** Makes a field hold an attached object in place of its detached original. */
  private static void replaceMember(
      ManagedObject holder, RelationField field, Object member, Object replacement) {
    FieldMapping own = holder.mapping().fields().get(field.number());
    Object value = own.get(holder.instance());
    Object replaced = own.copy(value, (any, held) -> held == member ? replacement : held);
    if (replaced == value
        || !Container.refill(
            value instanceof LazyCollection lazy ? lazy.members().contents() : value,
            requireNonNull(replaced))) {
      own.set(holder.instance(), replaced);
    }
  }
}

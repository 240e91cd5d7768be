package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.plugin.mapping.EntityLayout;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.IdField;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Inserts, updates, moves and deletes the entities of a flush, each owner before its children. */
final class EntityWriter {
  private final UnitOfWork work;
  private final CurrentMembers currentMembers;
  private boolean moved;
  private boolean callbacksRan;

  EntityWriter(UnitOfWork work, CurrentMembers currentMembers) {
    this.work = work;
    this.currentMembers = currentMembers;
  }

  /** Writes the objects, and tells whether any callback ran. */
  boolean write(List<PendingWrite> writes) {
    // Objects that callbacks add have not had their relations resolved, and wait for the next pass.
    List<PendingWrite> resolved = List.copyOf(writes);
    // Deletions come first, since a new object may take a removed one's id.
    for (PendingWrite write : resolved) {
      if (write.object.isRemoved()) {
        delete(write);
      }
    }
    resolved.forEach(this::liftIfNested);
    for (PendingWrite write : resolved) {
      write(write, 0);
    }
    return callbacksRan;
  }

  private void delete(PendingWrite write) {
    ManagedObject object = write.object;
    Entity stored = object.stored();
    write.progress = PendingWrite.Progress.DONE;
    if (stored != null) {
      work.requireWritable();
      CounterTotals.beforeRemoval(object);
      work.session().delete(requireNonNull(object.expected()));
      object.deleted();
      work.onRollback(
          () -> {
            if (object.isConnected()) {
              object.baseOn(stored);
            }
          });
      announce(LifecycleEvent.POST_REMOVE, object);
    }
  }

  /** In a tree of one kind, a node's new parent may lie below it until another node has moved. */
  private void liftIfNested(PendingWrite write) {
    Entity stored = write.object.stored();
    Key parent = write.placed && stored != null ? stored.key().parent() : null;
    if (stored != null
        && parent != null
        && parent.kind().equals(stored.key().kind())
        && !write.object.mapping().id().isKey()) {
      write.object.baseOn(work.session().move(stored, stored.withKey(write.object.reference())));
      moved = true;
    }
  }

  private void write(PendingWrite write, int depth) {
    if (write.progress == PendingWrite.Progress.DONE) {
      return;
    } else if (write.progress == PendingWrite.Progress.WRITING || depth > Key.MAX_DEPTH) {
      throw misuse(
          write.object,
          "would be its own ancestor, or lie more than "
              + Key.MAX_DEPTH
              + " levels deep. Remove @Parent to store the relation as a reference.");
    }
    write.progress = PendingWrite.Progress.WRITING;
    if (write.owner != null && write.owner.pending != null) {
      write(write.owner.pending, depth + 1);
    }
    if (write.object.isUnsaved()) {
      insert(write);
    } else if (!write.object.isHollow()) {
      update(write);
      CounterTotals.writeChanges(write.object);
    }
    write.progress = PendingWrite.Progress.DONE;
  }

  private void insert(PendingWrite write) {
    ManagedObject object = write.object;
    announceAndCascade(LifecycleEvent.PRE_INSERT, object);
    Entity entity = entityFor(write, new SlotValues(object, currentMembers), true);
    Entity inserted = work.session().insert(entity);
    CounterTotals.create(object, inserted);
    written(object, inserted);
    announce(LifecycleEvent.POST_INSERT, object);
  }

  private void update(PendingWrite write) {
    ManagedObject object = write.object;
    requireSameId(object);
    SlotValues values = new SlotValues(object, currentMembers);
    boolean changed =
        object.takeForcedIncrement()
            || values.changed()
            || write.membersChanged && (write.placed || object.mapping().version() != null);
    if (changed && announceAndCascade(LifecycleEvent.PRE_UPDATE, object)) {
      values = new SlotValues(object, currentMembers);
    }
    Entity before = requireNonNull(object.stored());
    if (!changed && !write.placed && !differs(write.bookkeeping(), before)) {
      return;
    }
    Entity after = entityFor(write, values, changed);
    written(object, object.writeOver(before, after));
    moved |= !after.key().equals(before.key());
    if (changed) {
      announce(LifecycleEvent.POST_UPDATE, object);
    }
  }

  static boolean differs(Map<String, @Nullable Object> bookkeeping, Entity stored) {
    for (Map.Entry<String, @Nullable Object> property : bookkeeping.entrySet()) {
      if (!Objects.equals(property.getValue(), stored.get(property.getKey()))) {
        return true;
      }
    }
    return false;
  }

  private Entity entityFor(PendingWrite write, SlotValues slotValues, boolean raiseVersion) {
    work.requireWritable();
    ManagedObject object = write.object;
    EntityLayout layout = object.mapping().layout();
    requireMandatoryRelations(object);
    @Nullable Object[] values = slotValues.checked();
    Map<String, @Nullable Object> extras = extras(write);
    write
        .bookkeeping()
        .forEach(
            (property, value) -> {
              if (layout.names().indexOf(property) >= 0) {
                values[layout.names().indexOf(property)] = value;
              }
            });
    VersionMapping version = object.mapping().version();
    if (version != null && raiseVersion) {
      Entity stored = object.stored();
      Object next =
          stored == null
              ? version.initial(object.instance())
              : version.next(stored.get(version.property()));
      if (version.field() == null) {
        extras.put(version.property(), next);
      } else {
        values[layout.names().indexOf(version.property())] = next;
      }
    }
    return layout.entity(keyFor(write), values, extras);
  }

  /**
   * Returns the properties outside the layout: Kindred's own, and those the class does not know.
   */
  private static Map<String, @Nullable Object> extras(PendingWrite write) {
    PropertyNames own = write.object.mapping().layout().names();
    Map<String, @Nullable Object> extras = new LinkedHashMap<>();
    Entity stored = write.object.stored();
    for (int i = 0; stored != null && stored.names() != own && i < stored.names().size(); i++) {
      if (own.indexOf(stored.names().get(i)) < 0) {
        extras.put(stored.names().get(i), stored.valueAt(i));
      }
    }
    write
        .bookkeeping()
        .forEach(
            (property, value) -> {
              if (value == null) {
                extras.remove(property);
              } else if (own.indexOf(property) < 0) {
                extras.put(property, value);
              }
            });
    return extras;
  }

  private Key keyFor(PendingWrite write) {
    ManagedObject object = write.object;
    Entity stored = object.stored();
    if (!write.placed) {
      return stored == null ? object.reference() : stored.key();
    }
    Key key = object.reference().withParent(write.owner == null ? null : keyOf(write.owner));
    if (object.mapping().id().isKey() && !key.equals(object.reference())) {
      throw misuse(
          object,
          "cannot get another owner, since its id is a Key that names its owner. Persist a new object under that owner, or use a plain id.");
    }
    return key;
  }

  private Key keyOf(ManagedObject owner) {
    if (owner.isRemoved()) {
      throw misuse(owner, "is removed, so it cannot be given a child.");
    } else if (owner.mapping().id().isKey()
        || owner.stored() == null && owner.mapping().owningRelations().isEmpty()) {
      return owner.reference();
    }
    Entity entity = moved ? work.session().locate(owner.reference()) : null;
    return (entity != null ? entity : work.loader().entityOf(owner)).key();
  }

  private void written(ManagedObject object, Entity entity) {
    object.baseOn(entity);
    for (RelationField relation : object.mapping().relations()) {
      if (relation.many()
          && relation.storage() == RelationField.Storage.REFERENCES
          && relation.get(object.instance()) instanceof LazyCollection lazy) {
        lazy.members().flushed();
      }
    }
    VersionMapping version = object.mapping().version();
    ValueField field = version == null ? null : version.field();
    if (field != null) {
      Object instance = object.instance();
      Object previous = field.get(instance);
      object.assignLoaded(field, field.read(entity, FieldMapping.NO_ROW));
      // An object that kept a version which was never committed could pass a later check.
      work.onRollback(() -> field.set(instance, previous));
    }
  }

  private static void requireMandatoryRelations(ManagedObject object) {
    for (RelationField field : object.mapping().relations()) {
      if (field.required()
          && field.holder()
          && !field.many()
          && field.within() == null
          && !field.readOnly()
          && object.isFieldLoaded(field.number())
          && field.get(object.instance()) == null) {
        throw SlotValues.missing(object, field);
      }
    }
  }

  private void requireSameId(ManagedObject object) {
    IdMapping ids = object.mapping().id();
    IdField field = ids.field();
    boolean same =
        field != null
            ? field.valueIn(object.reference()).equals(field.get(object.instance()))
            : ids.fields().isEmpty()
                || object.reference().equals(ids.referenceOfObject(object.instance()));
    if (!same) {
      throw misuse(
          object,
          "had its id changed to "
              + (field != null
                  ? field.get(object.instance())
                  : ids.referenceOfObject(object.instance()))
              + ". Remove the object and persist a new one instead.");
    }
  }

  private boolean announceAndCascade(LifecycleEvent event, ManagedObject object) {
    boolean called = announce(event, object);
    if (called && !object.mapping().relations().isEmpty()) {
      work.cascades().persistMembers(object);
    }
    return called;
  }

  private boolean announce(LifecycleEvent event, ManagedObject object) {
    boolean called = work.announce(event, object.mapping(), object.instance());
    callbacksRan |= called;
    return called;
  }

  private RuntimeException misuse(ManagedObject object, String problem) {
    return work.failures().create(Problem.MISUSE, object + " " + problem, null, object.instance());
  }
}

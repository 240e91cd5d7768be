package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** One pass that writes the changes of a manager's objects into its session. */
final class Flush {
  private final UnitOfWork work;
  private final CurrentMembers currentMembers;
  private final List<PendingWrite> writes = new ArrayList<>();
  private final List<MemberChange> changes = new ArrayList<>();
  private int compared;

  /** Whether relations need resolving even if none has changed. */
  private boolean unresolved;

  Flush(UnitOfWork work) {
    this.work = work;
    this.currentMembers = new CurrentMembers(work);
  }

  /** Writes the given objects and those that they affect, and tells whether any callback ran. */
  boolean run(Collection<ManagedObject> candidates) {
    try {
      for (ManagedObject object : candidates) {
        if (object.isConnected() && object.wasChangedUnseen()) {
          object.load();
        }
        if (object.isConnected() && !object.isHollow()) {
          enlist(object);
        }
      }
      List<MemberChange> cuts = work.earlyChanges.takeCuts();
      if (!cuts.isEmpty()) {
        new OppositeSides(work, this).follow(cuts);
      }
      if (work.context().managesRelations() && RemovedMembers.areAmong(writes)) {
        OppositeSides sides = new OppositeSides(work, this);
        new RemovedMembers(work, sides).takeOut();
        sides.follow(List.of());
      }
      cascade();
      findChanges();
      if (!changes.isEmpty() || unresolved) {
        resolveRelations();
      }
      return new EntityWriter(work, currentMembers).write(writes);
    } finally {
      for (PendingWrite write : writes) {
        write.object.pending = null;
      }
    }
  }

  PendingWrite enlist(ManagedObject object) {
    PendingWrite write = object.pending;
    if (write == null) {
      write = new PendingWrite(object);
      object.pending = write;
      writes.add(write);
    }
    return write;
  }

  private void cascade() {
    for (int i = 0; i < writes.size(); i++) {
      ManagedObject object = writes.get(i).object;
      if (!object.isRemoved() && !object.mapping().relations().isEmpty()) {
        work.cascades().persistMembers(object);
      }
    }
  }

  /** Compares the relations of the objects that were enlisted since the last call. */
  private void findChanges() {
    for (; compared < writes.size(); compared++) {
      compare(writes.get(compared).object);
    }
  }

  private void compare(ManagedObject object) {
    unresolved |=
        object.firstMembers != null
            || object.isRemoved() && !object.mapping().listingRelations().isEmpty();
    for (RelationField field : object.mapping().relations()) {
      if (field.many()
          && !CurrentMembers.isUnloaded(object, field)
          && field.get(object.instance()) instanceof LazyCollection lazy) {
        // A collection that was taken from another object has to load before that one is written.
        lazy.members().read();
      }
      MemberChange change = affectsMembers(field) ? currentMembers.changeOf(object, field) : null;
      if (change != null) {
        changes.add(change);
      }
    }
  }

  private boolean affectsMembers(RelationField field) {
    return field.storage() != RelationField.Storage.REFERENCES
        || field.memberMirror() != null
        || field.removesOrphans()
        || field.writesOpposite()
        || field.claimsMembers()
        || field.opposite() != null && work.context().managesRelations();
  }

  private void resolveRelations() {
    List<MemberChange> followed =
        work.context().managesRelations()
            ? changes
            : changes.stream().filter(change -> change.field().writesOpposite()).toList();
    if (!followed.isEmpty() && new OppositeSides(work, this).follow(followed)) {
      findChangesAgain();
    }
    // An orphan's own members may become orphans in turn.
    while (new Orphans(work, changes).remove(writes)
        || new FormerHolders(work, this).release(writes, changes)) {
      findChangesAgain();
    }
    new Ownerships(work, this, currentMembers).apply(changes);
    for (MemberChange change : changes) {
      if (change.members() != null) {
        change.holder().setBaseline(change.field(), change.members());
      } else if (change.field().storage() != RelationField.Storage.REFERENCES
          && change.field().get(change.holder().instance()) instanceof LazyCollection lazy) {
        lazy.members().flushed();
      }
    }
  }

  private void findChangesAgain() {
    changes.clear();
    compared = 0;
    findChanges();
  }
}

package dev.kindred.plugin.context;

import static dev.kindred.plugin.mapping.RelationField.RELATION_PROPERTY;
import static dev.kindred.plugin.mapping.RelationField.Storage.CHILDREN;
import static dev.kindred.plugin.mapping.RelationField.Storage.OWNER;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns changes of relations into each member's owner, relation name and list position. */
final class Ownerships {
  private final UnitOfWork work;
  private final Flush flush;
  private final CurrentMembers currentMembers;

  Ownerships(UnitOfWork work, Flush flush, CurrentMembers currentMembers) {
    this.work = work;
    this.flush = flush;
    this.currentMembers = currentMembers;
  }

  /** Tells whether the store has a member as an owner's own child through a field. */
  static boolean isStoredUnder(ManagedObject member, ManagedObject owner, RelationField field) {
    Entity entity = member.stored();
    Key parent = entity == null ? null : entity.key().parent();
    return parent != null
        && owner.mapping().id().referenceOf(parent).equals(owner.reference())
        && field.holds(requireNonNull(entity));
  }

  void apply(List<MemberChange> changes) {
    // All releases come first, so that a member which goes from one owner to another is free.
    for (MemberChange change : changes) {
      release(change);
    }
    for (MemberChange change : changes) {
      RelationField field = change.field();
      if (field.storage() == OWNER
          && field.holder()
          && (field.updatable() || change.holder().isUnsaved())) {
        ManagedObject owner =
            change.added().isEmpty()
                ? null
                : work.loader().reference(field.target(), change.added().get(0));
        flush.enlist(change.holder()).place(owner, field);
        flush.enlist(change.holder()).membersChanged = true;
      } else if (field.storage() == CHILDREN && field.holder() && !change.holder().isRemoved()) {
        claim(change);
      }
      if (field.positionsOnMembers()) {
        number(change);
      }
      if (field.keysOnMembers() && !change.holder().isRemoved()) {
        key(change);
      }
      if (field.memberMirror() != null) {
        showHolder(change);
      }
    }
  }

  private void release(MemberChange change) {
    RelationField field = change.field();
    boolean owning = field.storage() == CHILDREN && field.holder();
    for (Key key :
        owning
                || field.positionsOnMembers()
                || field.keysOnMembers()
                || field.memberMirror() != null
            ? change.removed()
            : List.<Key>of()) {
      PendingWrite member = writeOf(field, key);
      if (member == null || owning && !isStoredUnder(member.object, change.holder(), field)) {
        continue;
      } else if (owning) {
        member.place(null, null);
        member.set(RELATION_PROPERTY, null);
      }
      member.set(field.positionProperty(), null);
      if (field.keysOnMembers()) {
        requireNonNull(field.key()).tree().forEach(part -> member.set(part.property(), null));
      }
      ValueField mirror = field.memberMirror();
      if (mirror != null
          && (!mirror.updatable()
              || Objects.equals(
                  mirror.toStored(member.object.read(mirror)),
                  field.mirroredId(change.holder().reference())))) {
        show(member, mirror, null);
      }
    }
  }

  private void claim(MemberChange change) {
    ManagedObject owner = change.holder();
    RelationField field = change.field();
    boolean shares = false;
    for (Key key : change.added()) {
      PendingWrite member = writeOf(field, key);
      if (member != null && isFree(member, owner, field)) {
        member.place(owner, field);
        member.set(RELATION_PROPERTY, field.qualifiedName());
      } else if (member != null) {
        shares |= !owns(owner, field, member.object);
      }
    }
    if (shares) {
      work.shared().mappings().allowSecondClaims(field);
    }
    PendingWrite write = flush.enlist(owner);
    write.membersChanged = true;
    listMembers(write, change, shares);
  }

  /**
   * A single member is always named, which makes concurrent assignments conflict. A collection is
   * listed only while it has duplicates or members that another field owns.
   */
  private void listMembers(PendingWrite write, MemberChange change, boolean shares) {
    RelationField field = change.field();
    Entity stored = write.object.stored();
    boolean listed = stored != null && stored.get(field.property()) != null;
    List<Key> members = change.members();
    if (members == null && !shares && !listed) {
      return;
    }
    List<Key> all = members != null ? members : currentMembers.of(write.object, field);
    if (!field.many()) {
      write.set(field.property(), all.isEmpty() ? null : all.get(0));
      return;
    }
    boolean needed =
        shares
            || new HashSet<>(all).size() < all.size()
            || listed
                && !all.stream()
                    .allMatch(
                        key ->
                            owns(
                                write.object, field, work.loader().reference(field.target(), key)));
    write.set(field.property(), needed ? all : null);
  }

  private boolean isFree(PendingWrite member, ManagedObject claimant, RelationField field) {
    if (member.placed) {
      return member.owner == null;
    }
    Entity entity = member.object.stored();
    Key parent = entity != null ? entity.key().parent() : member.object.reference().parent();
    if (parent == null || entity == null && parent.equals(claimant.reference())) {
      return true;
    } else if (entity == null
        || !field.many()
        || !field.holds(entity)
        || !parent.kind().equals(claimant.mapping().kind())) {
      return false;
    }
    // One-to-many means one owner, so the member moves, unless the application sees it in both.
    ManagedObject previous = work.known(claimant.mapping().id().referenceOf(parent));
    return previous == null
        || previous.isHollow()
        || !previous.isFieldLoaded(field.number())
        || CurrentMembers.isUnloaded(previous, field);
  }

  private static boolean owns(ManagedObject owner, RelationField field, ManagedObject member) {
    PendingWrite write = member.pending;
    return write != null && write.placed
        ? write.owner == owner && write.ownedThrough == field
        : isStoredUnder(member, owner, field);
  }

  private void number(MemberChange change) {
    RelationField field = change.field();
    List<Key> members = requireNonNullElse(change.members(), change.added());
    for (int i = 0; i < members.size(); i++) {
      PendingWrite member = writeOf(field, members.get(i));
      if (member != null && (!field.holder() || owns(change.holder(), field, member.object))) {
        member.set(field.positionProperty(), change.firstPosition() + i);
      }
    }
  }

  private void key(MemberChange change) {
    currentMembers
        .keysOf(change.holder(), change.field())
        .forEach(
            (key, properties) -> {
              PendingWrite member = writeOf(change.field(), key);
              if (member != null) {
                properties.forEach(member::set);
              }
            });
    // The keys are part of the holder's state, where it holds the relation.
    flush.enlist(change.holder()).membersChanged |= change.field().holder();
  }

  private void showHolder(MemberChange change) {
    for (Key key : change.added()) {
      PendingWrite member = writeOf(change.field(), key);
      if (member != null) {
        show(
            member,
            requireNonNull(change.field().memberMirror()),
            change.field().mirroredId(change.holder().reference()));
      }
    }
  }

  private static void show(PendingWrite member, ValueField mirror, @Nullable Object stored) {
    if (mirror.updatable()) {
      member.object.write(mirror, mirror.converter().fromStored(stored));
    } else {
      member.set(mirror.property(), stored);
    }
  }

  /** Returns the write of a member, or null if the member is gone. */
  private @Nullable PendingWrite writeOf(RelationField field, Key key) {
    ManagedObject member = work.loader().find(field.target(), key);
    return member == null || member.isRemoved() ? null : flush.enlist(member);
  }
}

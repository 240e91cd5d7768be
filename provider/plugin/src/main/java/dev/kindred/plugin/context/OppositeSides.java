package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.value.Container;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the other side of each changed relation agree with the change, as JDO requires. */
final class OppositeSides {
  private record Side(ManagedObject object, RelationField field) {}

  private final UnitOfWork work;
  private final Flush flush;

  /** For each collection, whether each member is to be in it. Applied at the end, in one pass. */
  private final Map<Side, Map<ManagedObject, Boolean>> edits = new LinkedHashMap<>();

  /** For each single side that a change concerns, the member that it is to have, or null. */
  private final Map<Side, @Nullable Key> claimed = new HashMap<>();

  private boolean changed;

  OppositeSides(UnitOfWork work, Flush flush) {
    this.work = work;
    this.flush = flush;
  }

  /** Updates the opposite sides, and tells whether any had to change. */
  boolean follow(List<MemberChange> changes) {
    for (MemberChange change : changes) {
      if (!change.field().many() && !change.field().repeated() && !change.holder().isRemoved()) {
        claimed.put(
            new Side(change.holder(), change.field()),
            change.added().isEmpty() ? null : change.added().get(0));
      }
    }
    for (MemberChange change : changes) {
      forEachOpposite(change, change.removed(), side -> unlink(side, change.holder()));
    }
    for (MemberChange change : changes) {
      forEachOpposite(change, change.added(), side -> link(side, change.holder()));
    }
    edits.forEach(this::apply);
    return changed;
  }

  private void forEachOpposite(MemberChange change, List<Key> members, Consumer<Side> action) {
    RelationField opposite = change.field().oppositeFor(change.holder().instance());
    boolean skipped =
        opposite == null || change.holder().isRemoved() && !change.field().writesOpposite();
    for (Key key : skipped ? List.<Key>of() : members) {
      // A side that is only derived, and is not in memory, will be right when it is loaded.
      ManagedObject member =
          requireNonNull(opposite).holder()
              ? work.loader().find(change.field().target(), key)
              : work.known(key);
      if (member != null
          && !member.isRemoved()
          && opposite.declaring().type().isInstance(member.instance())
          && opposite.target().type().isInstance(change.holder().instance())
          && opposite.number() >= 0
          && !opposite.isId()
          && (opposite.holder() || member.isFieldLoaded(opposite.number()))) {
        action.accept(new Side(member, opposite));
      }
    }
  }

  private void link(Side side, ManagedObject member) {
    if (side.field.many()) {
      edits.computeIfAbsent(side, unused -> new LinkedHashMap<>()).put(member, true);
      return;
    }
    requireAgreement(side, member);
    Object previous = side.object.read(side.field);
    if (previous != member.instance()) {
      assign(side, member.instance());
      ManagedObject left = previous == null ? null : work.managed(previous);
      RelationField back = requireNonNull(side.field.oppositeFor(side.object.instance()));
      if (left != null
          && !left.isRemoved()
          && back.number() >= 0
          && back.declaring().type().isInstance(previous)
          && (back.holder() || left.isFieldLoaded(back.number()))) {
        unlink(new Side(left, back), side.object);
      }
    }
  }

  private void requireAgreement(Side side, ManagedObject member) {
    if (work.context().managesRelations()
        && claimed.containsKey(side)
        && !member.reference().equals(claimed.get(side))) {
      throw work.failures()
          .create(
              Problem.MISUSE,
              "%s of %s is to be %s, but %s was given that object too. Make the two sides agree."
                  .formatted(side.field, side.object, claimed.get(side), member),
              null,
              side.object.instance());
    }
    claimed.put(side, member.reference());
  }

  /** Takes a member out of a side, once the changes are followed. */
  void unlink(ManagedObject holder, RelationField field, ManagedObject member) {
    unlink(new Side(holder, field), member);
  }

  private void unlink(Side side, ManagedObject member) {
    if (side.field.many()) {
      edits.computeIfAbsent(side, unused -> new LinkedHashMap<>()).put(member, false);
    } else if (side.object.read(side.field) == member.instance()) {
      assign(side, null);
    }
  }

  private void apply(Side side, Map<ManagedObject, Boolean> wanted) {
    Object value = side.object.read(side.field);
    List<@Nullable Object> keys = new ArrayList<>();
    List<@Nullable Object> members = new ArrayList<>();
    Iterator<?> presentKeys = Container.keys(value).iterator();
    boolean differs = false;
    for (Object member : Container.values(value)) {
      Object key = presentKeys.hasNext() ? presentKeys.next() : null;
      ManagedObject managed = work.managed(member);
      if (Boolean.FALSE.equals(wanted.get(managed))) {
        differs = true;
      } else {
        wanted.remove(managed);
        keys.add(key);
        members.add(member);
      }
    }
    for (Map.Entry<ManagedObject, Boolean> edit : wanted.entrySet()) {
      if (edit.getValue() && !edit.getKey().isRemoved()) {
        keys.add(side.field.isMap() ? keyOf(side, edit.getKey()) : null);
        differs |= members.add(edit.getKey().instance());
      } else if (edit.getKey().isRemoved() && !work.context().managesRelations()) {
        // Loading has left the member out, but the entity still refers to it.
        enlist(side);
      }
    }
    if (differs) {
      Merger.replaceMembers(side.object, side.field, side.field.container().make(keys, members));
      enlist(side);
    }
  }

  private @Nullable Object keyOf(Side side, ManagedObject member) {
    FieldMapping key = side.field.keyField();
    if (key == null) {
      throw work.failures()
          .create(
              Problem.MISUSE,
              "%s refers to %s, but has no key in %s. Put it into that map."
                  .formatted(member, side.object, side.field));
    }
    return member.read(key);
  }

  private void assign(Side side, @Nullable Object value) {
    side.object.write(side.field, value);
    enlist(side);
  }

  private void enlist(Side side) {
    flush.enlist(side.object);
    changed = true;
  }
}

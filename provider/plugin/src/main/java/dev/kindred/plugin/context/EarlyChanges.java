package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the links of two-sided relations that were cut on one side, after an object was persisted
 * and before its first flush. The store cannot tell of them, and the side that still has the link
 * would put it back or contradict the other.
 */
final class EarlyChanges {
  /**
   * One side as it was persisted.
   *
   * @param named what each member's own side held then, if that is a single object
   */
  private record Persisted(
      ManagedObject holder,
      RelationField field,
      RelationField opposite,
      @Nullable Object[] members,
      @Nullable Object[] named) {}

  /** Stands for what a member's own side held if that is not known, or is a collection. */
  private static final Object UNKNOWN = new Object();

  private final UnitOfWork work;
  private List<Persisted> sides = List.of();

  EarlyChanges(UnitOfWork work) {
    this.work = work;
  }

  /** Hears of an object that has just been persisted. */
  void note(ManagedObject object) {
    for (RelationField field : object.mapping().relations()) {
      RelationField opposite = field.oppositeFor(object.instance());
      if (opposite != null && opposite.number() >= 0) {
        @Nullable Object[] members = membersOf(object, field);
        @Nullable Object[] named = new Object[members.length];
        Arrays.setAll(named, i -> namedBy(members[i], opposite));
        sides = sides.isEmpty() ? new ArrayList<>() : sides;
        sides.add(new Persisted(object, field, opposite, members, named));
      }
    }
  }

  void forget() {
    sides = List.of();
  }

  /** Returns the cuts since the last call, as removals from the sides that they were made on. */
  List<MemberChange> takeCuts() {
    if (sides.isEmpty()) {
      return List.of();
    }
    List<MemberChange> cuts = new ArrayList<>();
    for (Persisted side : sides) {
      if (side.holder.isConnected() && !side.holder.isRemoved()) {
        findCuts(side, cuts);
      }
    }
    forget();
    return cuts;
  }

  private void findCuts(Persisted side, List<MemberChange> cuts) {
    @Nullable Object[] now = membersOf(side.holder, side.field);
    Set<@Nullable Object> present = null;
    for (int i = 0; i < side.members.length; i++) {
      Object instance = side.members[i];
      ManagedObject member = instance == null ? null : work.managed(instance);
      if (member == null) {
        continue;
      }
      if (present == null && (i >= now.length || now[i] != instance)) {
        present = Collections.newSetFromMap(new IdentityHashMap<>());
        present.addAll(Arrays.asList(now));
      }
      boolean kept = present == null || present.contains(instance);
      Object named = namedBy(instance, side.opposite);
      boolean renamed = differ(side.named[i], named, side.opposite);
      if (!kept && !renamed) {
        cuts.add(removal(side.holder, side.field, member.reference()));
      } else if (kept && renamed && named != side.holder.instance()) {
        cuts.add(removal(member, side.opposite, side.holder.reference()));
      }
    }
  }

  private @Nullable Object namedBy(@Nullable Object member, RelationField side) {
    if (side.many() || side.repeated() || !side.declaring().type().isInstance(member)) {
      return UNKNOWN;
    }
    ManagedObject managed = ManagedObject.of(requireNonNull(member));
    return managed == null || managed.isFieldLoaded(side.number()) ? side.get(member) : UNKNOWN;
  }

  /** Persisting may have put an attached copy in the place of a detached object. */
  private boolean differ(@Nullable Object before, @Nullable Object after, RelationField side) {
    if (before == after || before == UNKNOWN || after == UNKNOWN) {
      return false;
    }
    return before == null
        || after == null
        || !Objects.equals(
            work.referenceOf(side.target(), before), work.referenceOf(side.target(), after));
  }

  private static @Nullable Object[] membersOf(ManagedObject object, RelationField field) {
    return Cascades.membersInMemory(field, field.get(object.instance())).toArray();
  }

  private static MemberChange removal(ManagedObject holder, RelationField field, Key member) {
    return new MemberChange(holder, field, null, List.of(), List.of(member), 0);
  }
}

package dev.kindred.plugin.context;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.RelationField;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a member out of a one-to-many that lists it, once it is removed or another holder adds it.
 * In SQL that follows by itself, since the join column lies in the member's row.
 */
final class FormerHolders {
  private record Side(ManagedObject holder, RelationField field) {}

  private final UnitOfWork work;
  private final Flush flush;
  private final Map<Side, Set<Key>> leaving = new LinkedHashMap<>();

  FormerHolders(UnitOfWork work, Flush flush) {
    this.work = work;
    this.flush = flush;
  }

  /** Tells whether any collection had to change. */
  boolean release(List<PendingWrite> writes, List<MemberChange> changes) {
    for (MemberChange change : changes) {
      RelationField field = change.field();
      if (field.target().listingRelations().contains(field)) {
        for (Key key : change.added()) {
          ManagedObject member = work.known(key);
          if (member == null || !member.isUnsaved()) {
            release(key, field, change.holder());
          }
        }
      }
    }
    for (int i = 0; i < writes.size(); i++) {
      ManagedObject member = writes.get(i).object;
      if (member.isRemoved() && !member.isUnsaved()) {
        for (RelationField field : member.mapping().listingRelations()) {
          release(member.reference(), field, null);
        }
      }
    }
    leaving.forEach(this::takeOut);
    return !leaving.isEmpty();
  }

  private void release(Key member, RelationField field, @Nullable ManagedObject claimant) {
    for (ManagedObject holder : work.loader().holders(member, field)) {
      // A collection that is loaded stays as the application left it.
      if (!holder.isRemoved() && holder != claimant && CurrentMembers.isUnloaded(holder, field)) {
        leaving.computeIfAbsent(new Side(holder, field), unused -> new HashSet<>()).add(member);
      }
    }
  }

  private void takeOut(Side side, Set<Key> members) {
    Cascades.members(side.field, side.holder.read(side.field))
        .removeIf(
            held -> held != null && members.contains(work.referenceOf(side.field.target(), held)));
    flush.enlist(side.holder);
  }
}

package dev.kindred.plugin.context;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes to counters that merges have taken from detached objects, so that they count only
 * once. One that is never stored goes back to its object, where the next merge finds it.
 */
final class MergedChanges {
  private final UnitOfWork work;
  private @Nullable Map<ManagedObject, List<Change>> unwritten;

  private static final class Change {
    private final Runnable giveBack;
    private boolean givenBack;

    Change(Runnable giveBack) {
      this.giveBack = giveBack;
    }

    void giveBack() {
      if (!givenBack) {
        givenBack = true;
        giveBack.run();
      }
    }
  }

  MergedChanges(UnitOfWork work) {
    this.work = work;
  }

  /** Hears that a managed object has taken over a change. */
  void taken(ManagedObject target, Runnable giveBack) {
    Change change = new Change(giveBack);
    work.onRollback(change::giveBack);
    if (unwritten == null) {
      unwritten = new IdentityHashMap<>();
    }
    unwritten.computeIfAbsent(target, first -> new ArrayList<>()).add(change);
  }

  /** Hears that an object's changes are in the transaction, and so share its fate. */
  void written(ManagedObject target) {
    if (unwritten != null) {
      unwritten.remove(target);
    }
  }

  /** Hears that an object's changes will not be written. */
  void dropped(ManagedObject target) {
    List<Change> changes = unwritten == null ? null : unwritten.remove(target);
    if (changes != null) {
      for (int i = changes.size() - 1; i >= 0; i--) {
        changes.get(i).giveBack();
      }
    }
  }

  void allDropped() {
    if (unwritten != null) {
      List.copyOf(unwritten.keySet()).forEach(this::dropped);
      unwritten = null;
    }
  }
}

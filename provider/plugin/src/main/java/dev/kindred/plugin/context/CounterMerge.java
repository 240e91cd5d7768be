package dev.kindred.plugin.context;

import dev.kindred.Counter;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.plugin.mapping.CounterField;
import org.jspecify.annotations.Nullable;

/** Merges a sharded counter by the change that was made to it since its object was detached. */
record CounterMerge(UnitOfWork work, Merger.Copy copy, CounterField field) {
  /** Merges the field. The target is null if the copy is a new object. */
  void into(@Nullable ManagedObject target) {
    Object value = field.get(copy.source());
    DetachedState state = field.numeric() ? DetachedState.of(copy.source()) : null;
    DetachedState detached = state != null && state.loaded().get(field.number()) ? state : null;
    FieldCounter stored =
        value instanceof FieldCounter counter && counter.hasBaseline() ? counter : null;
    try {
      if (target == null || target.isUnsaved() && detached == null && stored == null) {
        startFrom(value, detached, stored);
      } else if (stored != null) {
        mergeCounter(stored, target);
      } else if (detached != null) {
        mergeNumber(detached, target);
      } else {
        requireNoChange(numberIn(value), target);
      }
    } catch (ConstraintViolationException overflow) {
      throw work.failures().translate(overflow, copy.source());
    }
  }

  /** A new object takes the whole value, which uses up the source's change. */
  private void startFrom(
      @Nullable Object value, @Nullable DetachedState detached, @Nullable FieldCounter stored) {
    field.set(copy.target(), value instanceof Counter ? new FieldCounter(numberIn(value)) : value);
    if (detached != null) {
      work.onRollback(moveBaseline(detached));
    } else if (stored != null) {
      work.onRollback(stored.handOver());
    }
  }

  private void mergeCounter(FieldCounter counter, ManagedObject target) {
    if (counter.isChanged()) {
      target.read(field);
      requireSameOwner(counter.incarnation(), target);
      work.mergedChanges.taken(target, counter.moveChangesTo(FieldCounter.inField(target, field)));
    }
  }

  private void mergeNumber(DetachedState detached, ManagedObject target) {
    long baseline = detached.counters()[field.number()];
    long value = field.getNumber(copy.source());
    if (value == baseline) {
      return;
    }
    long total = numberIn(target.read(field));
    requireSameOwner(detached.incarnation(), target);
    long delta = CounterTotals.difference(field, value, baseline, target.reference());
    if (delta < 0 && total != baseline) {
      throw conflict(
          "%s of %s was lowered from %d while it was detached, but is now %d."
              .formatted(field, target, baseline, total));
    } else if (!field.holds(total + delta) || delta > 0 != total + delta > total) {
      throw new ConstraintViolationException(
          "%s of %s would overflow: it is %d, and the merge adds %d."
              .formatted(field, target, total, delta),
          target.reference());
    }
    target.write(field, field.box(total + delta));
    work.mergedChanges.taken(target, moveBaseline(detached));
  }

  /** So that merging the object again does not count the change twice. Returns the undoing. */
  private Runnable moveBaseline(DetachedState detached) {
    long[] baselines = detached.counters();
    long change = field.getNumber(copy.source()) - baselines[field.number()];
    baselines[field.number()] += change;
    return () -> baselines[field.number()] -= change;
  }

  private void requireSameOwner(long incarnation, ManagedObject target) {
    if (target.isUnsaved() || CounterOwner.incarnation(target.stored()) != incarnation) {
      throw conflict(
          "%s was changed on a %s that has been removed, and another has its id now."
              .formatted(field, target));
    }
  }

  private void requireNoChange(long value, ManagedObject target) {
    long total = value == 0 ? 0 : numberIn(target.read(field));
    if (value != total) {
      throw work.failures()
          .create(
              Problem.MISUSE,
              "%s of the merged object is %d while %s has %d, and the object was not detached, so the change is unknown. Find the object and change its counter."
                  .formatted(field, value, target, total));
    }
  }

  private RuntimeException conflict(String message) {
    return work.failures().create(Problem.CONFLICT, message, null, copy.source());
  }

  private static long numberIn(@Nullable Object value) {
    return value instanceof Counter counter
        ? counter.get()
        : value instanceof Number number ? number.longValue() : 0;
  }
}

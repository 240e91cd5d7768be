package dev.kindred.plugin.context;

import dev.kindred.Counter;
import dev.kindred.plugin.mapping.CounterField;
import org.jspecify.annotations.Nullable;

/** Merges a sharded counter by the change that was made to it since its object was detached. */
final class CounterMerge {
  private CounterMerge() {}

  /** Merges one counter field. The target is null if the copy is a new object. */
  static void apply(Merger.Copy copy, CounterField field, @Nullable ManagedObject target) {
    Object value = field.get(copy.source());
    if (target == null || target.isUnsaved()) {
      field.set(
          copy.target(),
          value instanceof Counter counter ? new FieldCounter(counter.get()) : value);
      return;
    }
    Object current = target.read(field);
    DetachedState detached = DetachedState.of(copy.source());
    if (value instanceof FieldCounter counter && counter.hasBaseline()) {
      counter.moveChangesTo(FieldCounter.inField(target, field), target.unitOfWork());
    } else if (field.numeric() && detached != null) {
      mergeNumber(copy.source(), field, detached.counters(), target);
    } else if (numberIn(value) != 0 && numberIn(value) != numberIn(current)) {
      throw target
          .unitOfWork()
          .failures()
          .create(
              Problem.MISUSE,
              "%s of the merged object is %d while %s has %d, and the object was not detached, so the change is unknown. Find the object and change its counter."
                  .formatted(field, numberIn(value), target, numberIn(current)));
    }
  }

  private static void mergeNumber(
      Object source, CounterField field, long[] baselines, ManagedObject target) {
    long baseline = baselines[field.number()];
    long value = field.getNumber(source);
    long total = field.getNumber(target.instance());
    if (value < baseline && total != baseline) {
      throw target
          .unitOfWork()
          .failures()
          .create(
              Problem.CONFLICT,
              "%s of %s was lowered from %d while it was detached, but is now %d."
                  .formatted(field, target, baseline, total),
              null,
              source);
    } else if (value != baseline) {
      target.write(field, field.box(Math.addExact(total, Math.subtractExact(value, baseline))));
      // So that merging the object again does not count the change twice.
      baselines[field.number()] = value;
      target.unitOfWork().onRollback(() -> baselines[field.number()] = baseline);
    }
  }

  private static long numberIn(@Nullable Object value) {
    return value instanceof Counter counter
        ? counter.get()
        : value instanceof Number number ? number.longValue() : 0;
  }
}

package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Counter;
import dev.kindred.plugin.mapping.CounterField;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@link Counter} field. It gathers changes until a flush, or until the object that
 * holds it is persisted or merged.
 */
public final class FieldCounter implements Counter, Serializable {
  private static final long serialVersionUID = 1L;

  private transient @Nullable ManagedObject owner;
  private transient @Nullable CounterField field;
  private transient long knownInPeriod;

  /** Whether a stored counter stands behind this one. */
  private boolean stored;

  /** The total when it was last read or written, without the changes below. */
  private @Nullable Long known;

  private @Nullable Long replacement;
  private long delta;

  /** Makes the counter of an object that is not stored yet. */
  public FieldCounter(long initial) {
    known = initial;
  }

  @Override
  public void add(long amount) {
    change(() -> delta = Math.addExact(delta, amount));
  }

  @Override
  public long get() {
    return Math.addExact(replacement != null ? replacement : total(true), delta);
  }

  @Override
  public void set(long value) {
    // The commit is checked against what the transaction has seen, or else against what is there.
    total(false);
    change(() -> replace(value));
  }

  @Override
  public String toString() {
    return known == null && !isAttached() ? "(not loaded)" : Long.toString(get());
  }

  /** Returns the counter of a stored object's field, which is the same one every time. */
  static FieldCounter of(ManagedObject object, CounterField field) {
    if (object.baseline(field) instanceof FieldCounter counter) {
      return counter;
    }
    FieldCounter counter = new FieldCounter(0);
    counter.known = null;
    counter.stored = true;
    counter.attach(object, field);
    return counter;
  }

  /** Returns the counter in a field, after taking over whatever the application put there. */
  static FieldCounter inField(ManagedObject object, CounterField field) {
    Object value = field.get(object.instance());
    if (value != null && value == object.baseline(field)) {
      return (FieldCounter) value;
    }
    FieldCounter counter;
    if (object.isUnsaved()) {
      counter =
          value instanceof FieldCounter free && free.owner == null && !free.stored
              ? free
              : new FieldCounter(value instanceof Counter other ? other.get() : 0);
      counter.attach(object, field);
    } else {
      counter = of(object, field);
      if (value instanceof Counter other) {
        counter.total(false);
        counter.replace(other.get());
      }
    }
    field.set(object.instance(), counter);
    return counter;
  }

  static void discardChanges(ManagedObject object) {
    for (CounterField field : object.mapping().counters()) {
      if (object.baseline(field) instanceof FieldCounter counter) {
        counter.discardChanges();
      }
    }
  }

  /** Returns a counter for a detached copy, which knows the present total. */
  public FieldCounter detachedCopy() {
    FieldCounter copy = new FieldCounter(get());
    copy.stored = true;
    return copy;
  }

  void discardChanges() {
    if (stored) {
      replacement = null;
      delta = 0;
    }
  }

  /** Tells whether the counter comes from a stored object, and so knows what has changed. */
  boolean hasBaseline() {
    return stored;
  }

  /** Returns the total that a new counter is stored with. */
  long takeInitial() {
    long initial =
        replacement == null && known == null
            ? delta
            : Math.addExact(replacement != null ? replacement : requireNonNull(known), delta);
    settle(requireNonNull(owner).unitOfWork());
    known = initial;
    stored = true;
    requireNonNull(owner).unitOfWork().onRollback(() -> stored = false);
    return initial;
  }

  void write() {
    if (replacement == null && delta == 0) {
      return;
    }
    ManagedObject object = requireNonNull(owner);
    if (replacement != null) {
      CounterTotals.replace(object, requireNonNull(field), requireNonNull(known), get());
    } else {
      CounterTotals.add(object, requireNonNull(field), delta);
    }
    settle(object.unitOfWork());
  }

  /** Hands the changes since detaching to a managed counter, so that they count only once. */
  void moveChangesTo(FieldCounter target, UnitOfWork work) {
    Long movedReplacement = replacement;
    long movedDelta = delta;
    if (movedReplacement != null) {
      target.set(movedReplacement);
      target.known = known;
    }
    if (movedDelta != 0) {
      target.add(movedDelta);
    }
    settle(work);
    work.onRollback(
        () -> {
          replacement = movedReplacement;
          delta = movedDelta;
        });
  }

  /** Counts the gathered changes as part of the known total. */
  private void settle(UnitOfWork work) {
    Long before = known;
    Long base = replacement != null ? replacement : known;
    known = base == null ? null : Math.addExact(base, delta);
    replacement = null;
    delta = 0;
    work.onRollback(() -> known = before);
  }

  private void replace(long value) {
    replacement = value;
    delta = 0;
  }

  private long total(boolean latest) {
    if (isAttached() && stored && !requireNonNull(owner).isUnsaved()) {
      long period = owner.unitOfWork().period();
      if (latest || known == null || knownInPeriod != period) {
        known = CounterTotals.read(owner, requireNonNull(field));
        knownInPeriod = period;
      }
    }
    if (known == null) {
      throw LazyMembers.unloaded(field == null ? "The counter's total" : field.toString());
    }
    return known;
  }

  private void change(Runnable change) {
    ManagedObject object = isAttached() ? owner : null;
    if (object != null) {
      object.beforeChange(requireNonNull(field));
    }
    change.run();
    if (object != null) {
      object.afterChange();
    }
  }

  private void attach(ManagedObject object, CounterField counterField) {
    owner = object;
    field = counterField;
    object.setBaseline(counterField, this);
  }

  private boolean isAttached() {
    return owner != null && owner.isConnected();
  }
}

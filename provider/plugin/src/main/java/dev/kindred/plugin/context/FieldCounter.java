package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Counter;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.plugin.mapping.CounterField;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.Duration;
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
  private transient long writtenInPeriod;

  /** Whether a stored counter stands behind this one. */
  private boolean stored;

  /** The incarnation of the stored counter's owner. */
  private long incarnation;

  /** The field and the owner, for errors. */
  private String name = "A new counter";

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
    change(() -> delta = sum(delta, amount));
  }

  @Override
  public long get() {
    return sum(replacement != null ? replacement : total(true), delta);
  }

  @Override
  public void set(long value) {
    // The commit is checked against what the transaction has seen, or else against what is there.
    total(false);
    change(() -> replace(value));
  }

  @Override
  public String toString() {
    if (known == null && !isAttached()) {
      known = committedTotal();
    }
    return known == null && !isAttached() ? "(not loaded)" : Long.toString(get());
  }

  /** Returns the counter of a stored object's field, which is the same one every time. */
  static FieldCounter of(ManagedObject object, CounterField field) {
    FieldCounter counter;
    if (object.baseline(field) instanceof FieldCounter existing) {
      counter = existing;
    } else {
      counter = new FieldCounter(0);
      counter.known = null;
      counter.stored = true;
      counter.attach(object, field);
    }
    counter.incarnation = CounterOwner.incarnation(object.stored());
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
    copy.incarnation = incarnation;
    copy.name = name();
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

  long incarnation() {
    return incarnation;
  }

  boolean isChanged() {
    return replacement != null || delta != 0;
  }

  /** Returns the total that the counter of a newly inserted entity is stored with. */
  long takeInitial(Entity inserted) {
    long initial = get();
    known = initial;
    replacement = null;
    delta = 0;
    stored = true;
    incarnation = CounterOwner.incarnation(inserted);
    requireNonNull(owner).unitOfWork().onRollback(() -> stored = false);
    return initial;
  }

  void write() {
    if (!isChanged()) {
      return;
    }
    ManagedObject object = requireNonNull(owner);
    CounterTotals.Target target = CounterTotals.targetOf(object, requireNonNull(field));
    if (replacement != null) {
      target.set(requireNonNull(known), get());
    } else {
      target.add(delta);
    }
    writtenInPeriod = object.unitOfWork().period();
    object.unitOfWork().onRollback(settle());
  }

  /** Notes the total if the transaction has changed it, since a removal drops those changes. */
  void keepTotal(UnitOfWork work) {
    if (isChanged() || writtenInPeriod == work.period()) {
      total(true);
      work.onRollback(settle());
    }
  }

  /** Hands the changes since detaching to a managed counter, and returns what takes them back. */
  Runnable moveChangesTo(FieldCounter target) {
    if (replacement != null) {
      target.set(replacement);
      target.known = known;
    }
    if (delta != 0) {
      target.add(delta);
    }
    return handOver();
  }

  /** Gives up its changes, so that they count only once, and returns what takes them back. */
  Runnable handOver() {
    Long movedReplacement = replacement;
    long movedDelta = delta;
    Runnable unsettle = settle();
    return () -> {
      unsettle.run();
      if (replacement == null) {
        replacement = movedReplacement;
        delta += movedDelta;
      }
    };
  }

  /** Counts the gathered changes as part of the known total, and returns what resets that. */
  private Runnable settle() {
    Long before = known;
    Long base = replacement != null ? replacement : known;
    known = base == null ? null : sum(base, delta);
    replacement = null;
    delta = 0;
    return () -> known = before;
  }

  private long sum(long a, long b) {
    try {
      return Math.addExact(a, b);
    } catch (ArithmeticException e) {
      RuntimeException overflow =
          new ConstraintViolationException(
              name() + " would overflow a long", owner == null ? null : owner.reference());
      throw owner == null ? overflow : owner.unitOfWork().failures().translate(overflow);
    }
  }

  private String name() {
    return owner == null ? name : field + " of " + owner;
  }

  private void replace(long value) {
    replacement = value;
    delta = 0;
  }

  /**
   * Returns the total without the gathered changes.
   *
   * @param latest whether to read it again, or from the cache; else any read is an exact one
   */
  private long total(boolean latest) {
    if (isAttached() && stored && !requireNonNull(owner).isUnsaved()) {
      long period = owner.unitOfWork().period();
      if (latest || known == null || knownInPeriod != period) {
        CounterField mapped = requireNonNull(field);
        known = CounterTotals.read(owner, mapped, latest ? mapped.maxAge() : Duration.ZERO);
        knownInPeriod = period;
      }
    } else if (known == null) {
      known = committedTotal();
    }
    if (known == null) {
      throw LazyMembers.unloaded("The total of " + name());
    }
    return known;
  }

  /** Loading an object does not read its counters, so one that has left its manager reads late. */
  private @Nullable Long committedTotal() {
    try {
      return owner == null
          ? null
          : CounterTotals.read(
              owner.unitOfWork().shared().store().begin(Isolation.READ_COMMITTED),
              owner,
              requireNonNull(field),
              Duration.ZERO);
    } catch (IllegalStateException storeIsClosed) {
      return null;
    }
  }

  /** The copy will have no way to the store. */
  private void writeObject(ObjectOutputStream out) throws IOException {
    name = name();
    if (known == null) {
      known = isAttached() ? Long.valueOf(total(false)) : committedTotal();
    }
    out.defaultWriteObject();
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

package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.datastore.store.Counters;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves the values of sharded counter fields between objects and the store. */
public final class CounterTotals {
  /** One counter field of one object. */
  private record Place(ManagedObject object, CounterField field) {
    CounterId id() {
      return CounterId.field(object.reference(), field.property());
    }
  }

  private CounterTotals() {}

  /** Reads the totals of the numeric counters that are not loaded, in a batch per cache time. */
  static void load(UnitOfWork work, List<ManagedObject> objects) {
    Map<Duration, List<Place>> wanted = null;
    for (ManagedObject object : objects) {
      for (CounterField field : object.mapping().counters()) {
        if (field.numeric() && !object.isFieldLoaded(field.number())) {
          wanted = wanted == null ? new LinkedHashMap<>() : wanted;
          wanted
              .computeIfAbsent(field.maxAge(), first -> new ArrayList<>())
              .add(new Place(object, field));
        }
      }
    }
    if (wanted != null) {
      wanted.forEach((maxAge, places) -> load(work.session(), places, maxAge));
    }
  }

  private static void load(Session session, List<Place> places, Duration maxAge) {
    List<CounterId> ids = new ArrayList<>(places.size());
    places.forEach(place -> ids.add(place.id()));
    List<@Nullable Long> totals = session.counters().totals(ids, maxAge);
    for (int i = 0; i < totals.size(); i++) {
      Place place = places.get(i);
      long total = orPlain(totals.get(i), place);
      place.object.setBaseline(place.field, total);
      place.object.assignLoaded(place.field, place.field.box(total));
    }
  }

  /** Returns the total that the transaction sees. */
  static long read(ManagedObject object, CounterField field, Duration maxAge) {
    object.unitOfWork().loader().entityOf(object);
    return read(object.unitOfWork().session(), object, field, maxAge);
  }

  /** Returns the total that a session sees, of an object that need not be managed any more. */
  static long read(Session session, ManagedObject object, CounterField field, Duration maxAge) {
    Place place = new Place(object, field);
    return orPlain(session.counters().totals(List.of(place.id()), maxAge).get(0), place);
  }

  private static long orPlain(@Nullable Long total, Place place) {
    return total != null
        ? total
        : CounterOwner.plainTotal(place.object.stored(), place.field.property());
  }

  /** Makes the counters of an object that was just inserted as an entity. */
  static void create(ManagedObject object, Entity inserted) {
    for (CounterField field : object.mapping().counters()) {
      long initial =
          field.numeric()
              ? field.getNumber(object.instance())
              : FieldCounter.inField(object, field).takeInitial(inserted);
      new Target(object.unitOfWork().session(), object.reference(), inserted, field)
          .create(initial);
      if (field.numeric()) {
        object.setBaseline(field, initial);
      }
    }
    if (!object.mapping().counters().isEmpty()) {
      // Detached before a rollback, it would pass for a stored object and could not be persisted.
      Object instance = object.instance();
      object.unitOfWork().onRollback(() -> DetachedState.assign(instance, null));
    }
  }

  /** Writes the changes to an object's counters. */
  static void writeChanges(ManagedObject object) {
    for (CounterField field : object.mapping().counters()) {
      if (!object.isFieldLoaded(field.number())) {
        continue;
      } else if (field.numeric()) {
        writeNumber(object, field);
      } else {
        FieldCounter.inField(object, field).write();
      }
    }
    object.unitOfWork().mergedChanges.written(object);
  }

  /**
   * Lets an object keep its totals, for when it is persisted again or the removal is rolled back.
   */
  static void beforeRemoval(ManagedObject object) {
    for (CounterField field : object.mapping().counters()) {
      if (object.baseline(field) instanceof FieldCounter counter) {
        counter.keepTotal(object.unitOfWork());
      } else if (object.baseline(field) instanceof Long total) {
        object.unitOfWork().onRollback(() -> object.setBaseline(field, total));
      }
    }
    object.unitOfWork().mergedChanges.written(object);
  }

  private static void writeNumber(ManagedObject object, CounterField field) {
    Object instance = object.instance();
    long value = field.getNumber(instance);
    long baseline =
        object.baseline(field) instanceof Long read ? read : read(object, field, Duration.ZERO);
    object.setBaseline(field, baseline);
    if (value == baseline) {
      return;
    }
    long delta = difference(field, value, baseline, object.reference());
    if (delta > 0) {
      targetOf(object, field).add(delta);
    } else {
      // Lowering may be a reset, and two concurrent resets must not both subtract the total.
      targetOf(object, field).set(baseline, value);
    }
    object.setBaseline(field, value);
    object
        .unitOfWork()
        .onRollback(
            () -> {
              // A refresh may have brought in the adds of others, which must not pass for a change.
              object.setBaseline(
                  field, object.baseline(field) instanceof Long latest ? latest - delta : baseline);
              DetachedState detached = object.isConnected() ? null : DetachedState.of(instance);
              if (detached != null) {
                detached.counters()[field.number()] -= delta;
              }
            });
  }

  /** Returns by how much a number has changed. Java's arithmetic shows an overflow as a leap. */
  static long difference(CounterField field, long value, long baseline, Key owner) {
    long delta = value - baseline;
    if (!field.holds(delta) || delta > 0 != value > baseline) {
      throw new ConstraintViolationException(
          "%s of %s went from %d to %d, which is an overflow. If that is meant, assign it in an update statement."
              .formatted(field, owner, baseline, value),
          owner);
    }
    return delta;
  }

  static Target targetOf(ManagedObject object, CounterField field) {
    UnitOfWork work = object.unitOfWork();
    work.requireWritable();
    return new Target(work.session(), object.reference(), requireNonNull(object.stored()), field);
  }

  /** Returns a counter of an entity that was read, whose object need not be managed. */
  public static Target targetOf(
      Session session, EntityMapping mapping, Entity owner, String property) {
    CounterField field =
        mapping.counters().stream()
            .filter(each -> each.property().equals(property))
            .findAny()
            .orElseThrow();
    return new Target(session, mapping.id().referenceOf(owner.key()), owner, field);
  }

  /** A counter that is about to change, tied to its field's type and to one incarnation. */
  public static final class Target {
    private final Counters counters;
    private final CounterId.Field id;
    private final int shards;

    private Target(Session session, Key reference, Entity owner, CounterField field) {
      counters = session.counters();
      id = CounterId.field(reference, field.property());
      shards = field.shards();
      counters.belongsTo(id, owner);
      counters.limit(id, field.isInt());
    }

    /** Adds to the total. */
    public void add(long delta) {
      counters.add(id, shards, delta);
    }

    /** Replaces the total, provided that it is still the one that was read. */
    public void set(long read, long value) {
      counters.set(id, shards, read, value);
    }

    private void create(long initial) {
      counters.create(id, shards, initial);
    }
  }
}

package dev.kindred.plugin.context;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.Counters;
import dev.kindred.datastore.store.Session;
import dev.kindred.plugin.mapping.CounterField;
import dev.kindred.plugin.mapping.EntityMapping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves the values of sharded counter fields between objects and the store. */
public final class CounterTotals {
  private CounterTotals() {}

  /** Reads the totals of the numeric counters that are not loaded, in one batch. */
  static void load(UnitOfWork work, List<ManagedObject> objects) {
    List<ManagedObject> owners = new ArrayList<>();
    List<CounterField> fields = new ArrayList<>();
    List<CounterId> ids = new ArrayList<>();
    for (ManagedObject object : objects) {
      for (CounterField field : object.mapping().counters()) {
        if (field.numeric() && !object.isFieldLoaded(field.number())) {
          owners.add(object);
          fields.add(field);
          ids.add(idOf(object, field));
        }
      }
    }
    List<@Nullable Long> totals = ids.isEmpty() ? List.of() : work.session().counters().totals(ids);
    for (int i = 0; i < totals.size(); i++) {
      Long stored = totals.get(i);
      long total = stored != null ? stored : plainValue(owners.get(i), fields.get(i));
      owners.get(i).setBaseline(fields.get(i), total);
      owners.get(i).assignLoaded(fields.get(i), fields.get(i).box(total));
    }
  }

  /** Returns the total that the transaction sees. */
  static long read(ManagedObject object, CounterField field) {
    object.unitOfWork().loader().entityOf(object);
    Long total = object.unitOfWork().session().counters().total(idOf(object, field));
    return total != null ? total : plainValue(object, field);
  }

  /** Makes the counters of an object that was just inserted. */
  static void create(ManagedObject object) {
    for (CounterField field : object.mapping().counters()) {
      long initial =
          field.numeric()
              ? field.getNumber(object.instance())
              : FieldCounter.inField(object, field).takeInitial();
      object.unitOfWork().session().counters().create(idOf(object, field), field.shards(), initial);
      if (field.numeric()) {
        object.setBaseline(field, initial);
      }
    }
  }

  /** Writes the changes to an object's counters. */
  static void writeChanges(ManagedObject object) {
    for (CounterField field : object.mapping().counters()) {
      if (!object.isFieldLoaded(field.number())) {
        continue;
      } else if (!field.numeric()) {
        FieldCounter.inField(object, field).write();
        continue;
      }
      long value = field.getNumber(object.instance());
      long baseline = object.baseline(field) instanceof Long read ? read : read(object, field);
      if (value > baseline) {
        add(object, field, Math.subtractExact(value, baseline));
      } else if (value < baseline) {
        // Lowering may be a reset, and two concurrent resets must not both subtract the total.
        replace(object, field, baseline, value);
      }
      object.setBaseline(field, value);
      if (value != baseline) {
        object.unitOfWork().onRollback(() -> object.setBaseline(field, baseline));
      }
    }
  }

  /** Adds to, or replaces, the total of a counter whose object need not be managed. */
  public static void change(
      Session session,
      EntityMapping mapping,
      Entity owner,
      String property,
      long value,
      boolean adds) {
    int shards =
        mapping.counters().stream()
            .filter(field -> field.property().equals(property))
            .findAny()
            .orElseThrow()
            .shards();
    CounterId id = CounterId.field(mapping.id().referenceOf(owner.key()), property);
    Counters counters = session.counters();
    if (owner.get(property) instanceof Long plain && plain != 0) {
      counters.create(id, shards, plain);
    }
    if (adds) {
      counters.add(id, shards, value);
    } else {
      counters.set(id, shards, requireNonNullElse(counters.total(id), 0L), value);
    }
  }

  static void add(ManagedObject object, CounterField field, long delta) {
    seeded(object, field).add(idOf(object, field), field.shards(), delta);
  }

  static void replace(ManagedObject object, CounterField field, long expected, long value) {
    seeded(object, field).set(idOf(object, field), field.shards(), expected, value);
  }

  /** A field that was plain before it became a counter starts from its stored value. */
  private static Counters seeded(ManagedObject object, CounterField field) {
    object.unitOfWork().requireWritable();
    Counters counters = object.unitOfWork().session().counters();
    long plain = plainValue(object, field);
    if (plain != 0) {
      counters.create(idOf(object, field), field.shards(), plain);
    }
    return counters;
  }

  private static long plainValue(ManagedObject object, CounterField field) {
    Entity entity = object.stored();
    return entity != null && entity.get(field.property()) instanceof Long value ? value : 0;
  }

  private static CounterId idOf(ManagedObject object, CounterField field) {
    return CounterId.field(object.reference(), field.property());
  }
}

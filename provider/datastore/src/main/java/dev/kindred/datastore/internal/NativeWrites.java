package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.datastore.store.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The puts and deletes of the native API. They read nothing, except for one batch of the entities
 * that own counters: what happens to those depends on whether the owner exists.
 */
record NativeWrites(Schemas schemas, Session session, Map<NativeCounter.Life, Long> seenTotals) {
  void put(List<Entity> entities) {
    Map<Key, Entity> owners = new LinkedHashMap<>();
    for (Entity entity : entities) {
      if (ownsCounters(entity.key())) {
        owners.put(entity.key(), entity);
      } else {
        session.put(entity);
      }
    }
    if (!owners.isEmpty()) {
      putOwners(List.copyOf(owners.values()));
    }
  }

  void delete(List<Key> keys) {
    List<Key> owners = new ArrayList<>();
    for (Key key : keys) {
      if (ownsCounters(key)) {
        owners.add(key);
      } else {
        session.delete(key);
      }
    }
    List<Key> distinct = owners.stream().distinct().toList();
    List<@Nullable Entity> stored = distinct.isEmpty() ? List.of() : session.get(distinct);
    for (int i = 0; i < stored.size(); i++) {
      Entity owner = stored.get(i);
      if (owner != null) {
        session.delete(owner);
      } else {
        // A conflict, if an earlier read found it.
        session.delete(distinct.get(i));
      }
    }
  }

  private boolean ownsCounters(Key key) {
    return !schemas.rules(key.kind()).schema.counters().isEmpty();
  }

  /** A number that an entity gives for a counter, and the owner as it is written. */
  private record Assignment(CounterId.Field id, Entity owner, long value) {}

  private void putOwners(List<Entity> entities) {
    List<@Nullable Entity> stored = session.get(entities.stream().map(Entity::key).toList());
    List<Assignment> assignments = new ArrayList<>();
    for (int i = 0; i < entities.size(); i++) {
      Entity given = entities.get(i);
      KindRules rules = schemas.rules(given.key().kind());
      Entity owner = write(given, stored.get(i), rules);
      for (String property : rules.schema.counters()) {
        CounterId.Field id = CounterId.field(rules.identity(given.key()), property);
        if (given.get(property) instanceof Long value) {
          assignments.add(new Assignment(id, owner, value));
        } else if (given.get(property) != null) {
          throw new ConstraintViolationException(
              id + " takes a whole number, not " + given.get(property), given.key());
        }
      }
    }
    assign(assignments);
  }

  /** An entity that is replaced stays the same owner, whichever incarnation the new one names. */
  private Entity write(Entity given, @Nullable Entity before, KindRules rules) {
    Entity.Builder builder = given.toBuilder();
    List<String> kept = new ArrayList<>(rules.schema.counters());
    kept.add(CounterOwner.INCARNATION);
    for (String property : kept) {
      builder.remove(property);
      if (before != null && before.has(property)) {
        builder.set(property, before.get(property));
      }
    }
    if (before != null) {
      return session.update(before, builder.build());
    }
    Entity owner = rules.incarnate(builder.build());
    session.put(owner);
    return owner;
  }

  private void assign(List<Assignment> assignments) {
    List<@Nullable Long> totals =
        session
            .counters()
            .totals(assignments.stream().<CounterId>map(Assignment::id).toList(), Duration.ZERO);
    for (int i = 0; i < totals.size(); i++) {
      Assignment each = assignments.get(i);
      Long seen =
          seenTotals.put(
              new NativeCounter.Life(each.id, CounterOwner.incarnation(each.owner)), each.value);
      Long total = seen != null ? seen : totals.get(i);
      long expected =
          total != null ? total : CounterOwner.plainTotal(each.owner, each.id.property());
      session.counters().belongsTo(each.id, each.owner);
      session.counters().set(each.id, 1, expected, each.value);
    }
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.CounterOwner;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** All that the catalog asks of the writes of one kind, resolved once. */
final class KindRules {
  final KindSchema schema;

  /** The locators of this kind, if it has them. */
  final @Nullable Locators locators;

  /** Its locators and unique constraints. */
  final List<Claim> claims = new ArrayList<>();

  /** Its properties that are enforced references. */
  final List<String> references = new ArrayList<>();

  /** The indexes of the enforced references that may point to this kind. */
  final List<Index> referrers = new ArrayList<>();

  /** The kinds that this one owns. */
  final Set<String> childKinds = new HashSet<>();

  /** The kinds that own this one. */
  final Set<String> ownerKinds = new HashSet<>();

  KindRules(KindSchema schema, Collection<KindSchema> schemas, Collection<Relation> relations) {
    String kind = schema.kind();
    this.schema = schema;
    this.locators = schema.locators() ? new Locators(kind) : null;
    if (locators != null) {
      claims.add(locators);
    }
    schema.unique().forEach(properties -> claims.add(new UniqueValues(kind, properties)));
    for (KindSchema.Reference reference : schema.references()) {
      if (reference.enforced()) {
        references.add(reference.property());
      }
    }
    for (KindSchema other : schemas) {
      for (KindSchema.Reference reference : other.references()) {
        if (reference.enforced()
            && (reference.targetKind() == null || kind.equals(reference.targetKind()))) {
          referrers.add(Index.of(other.kind(), reference.property()));
        }
      }
    }
    for (Relation relation : relations) {
      if (relation.owned() && relation.ownerKind().equals(kind)) {
        childKinds.add(relation.childKind());
      }
      if (relation.owned() && relation.childKind().equals(kind)) {
        ownerKinds.add(relation.ownerKind());
      }
    }
  }

  /** Returns the key by which references and counters know an entity of this kind. */
  Key identity(Key key) {
    return locators == null ? key : key.flat();
  }

  /** Returns an entity as a new owner of the kind's counters, if it has any. */
  Entity incarnate(Entity entity) {
    return schema.counters().isEmpty()
        ? entity
        : entity.toBuilder()
            .set(CounterOwner.INCARNATION, ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE))
            .build();
  }

  void requireCounter(CounterId.Field counter) {
    if (!schema.counters().contains(counter.property())) {
      throw new IllegalArgumentException(
          "%s.%s is not a sharded counter in the store; the class that was mapped last must give it @ShardedCounter"
              .formatted(schema.kind(), counter.property()));
    } else if (!identity(counter.owner()).equals(counter.owner())) {
      throw new IllegalArgumentException(counter + " must be named by its owner's flat key");
    }
  }

  Set<Index> requiredIndexes() {
    Set<Index> indexes = new HashSet<>(schema.indexes());
    schema
        .unique()
        .forEach(
            properties -> indexes.add(Index.of(schema.kind(), properties.toArray(new String[0]))));
    schema
        .references()
        .forEach(reference -> indexes.add(Index.of(schema.kind(), reference.property())));
    return indexes;
  }

  List<String> referencesNotIn(KindRules other) {
    return references.stream().filter(property -> !other.references.contains(property)).toList();
  }

  Set<String> countersNotIn(KindRules other) {
    Set<String> counters = new HashSet<>(schema.counters());
    counters.removeAll(other.schema.counters());
    return counters;
  }

  List<Claim> claimsNotIn(KindRules other) {
    return claims.stream()
        .filter(
            claim -> other.claims.stream().noneMatch(had -> had.rowKind().equals(claim.rowKind())))
        .toList();
  }
}

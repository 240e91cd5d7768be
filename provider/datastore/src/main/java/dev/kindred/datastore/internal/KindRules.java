package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  List<Claim> claimsNotIn(KindRules other) {
    return claims.stream()
        .filter(
            claim -> other.claims.stream().noneMatch(had -> had.rowKind().equals(claim.rowKind())))
        .toList();
  }
}

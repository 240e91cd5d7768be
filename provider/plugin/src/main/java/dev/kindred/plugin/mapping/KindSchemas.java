package dev.kindred.plugin.mapping;

import dev.kindred.datastore.store.KindSchema;
import org.datanucleus.metadata.ForeignKeyMetaData;

/**
 * Tells the catalog the rules of mapped classes, so that every writer of their kinds obeys them.
 */
final class KindSchemas {
  private KindSchemas() {}

  /** Returns the schema of a class, given what the catalog holds for its kind. */
  static KindSchema of(EntityMapping mapping, DeclaredIndexes declared, KindSchema stored) {
    KindSchema schema = declared.addTo(KindSchema.of(mapping.kind()));
    if (stored.locators() || needsLocators(mapping)) {
      schema = schema.withLocators();
    }
    for (EntityLayout.Slot slot : mapping.layout().slots()) {
      FieldMapping field = slot.field();
      if (stored.counters().contains(field.property())) {
        throw new MappingException(
            field.metadata,
            "is stored as a sharded counter",
            "Restore @ShardedCounter, or give the field another column name");
      } else if (field instanceof ValueField value && value.unindexed()) {
        schema = schema.withUnindexed(field.property());
      }
    }
    for (RelationField relation : mapping.relations()) {
      boolean hasSecondClaims =
          stored.references().stream()
              .anyMatch(reference -> reference.property().equals(relation.property()));
      if (relation.storage() == RelationField.Storage.REFERENCES
          || relation.storage() == RelationField.Storage.CHILDREN && hasSecondClaims) {
        schema = withReference(schema, relation);
      }
    }
    for (CounterField counter : mapping.counters()) {
      schema = schema.withCounter(counter.property());
    }
    return schema;
  }

  static boolean needsLocators(EntityMapping mapping) {
    return !mapping.id().isKey() && !mapping.owningRelations().isEmpty();
  }

  /** JPA's references act as foreign keys; JDO's may dangle, and then load as null. */
  static KindSchema withReference(KindSchema schema, RelationField relation) {
    ForeignKeyMetaData foreignKey = relation.metadata.getForeignKeyMetaData();
    boolean enforced =
        Members.isJpaRelation(relation.metadata)
            && (foreignKey == null || foreignKey.getFkDefinitionApplies());
    return schema.withReference(relation.property(), relation.target().kind(), enforced);
  }
}

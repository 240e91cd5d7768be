package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.KindSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the catalog the rules of mapped classes, so that every writer of their kinds obeys them.
 */
final class KindSchemas {
  private static final String SUBCLASS = "subclass:";

  private KindSchemas() {}

  /**
   * Returns the schema of a hierarchy, given what the catalog holds for its kind.
   *
   * @param all every mapped class, with its declarations
   */
  static KindSchema of(
      EntityMapping root, Map<EntityMapping, DeclaredIndexes> all, KindSchema stored) {
    KindSchema schema = KindSchema.of(root.kind()).withNotes(stored.notes());
    if (stored.locators() || !root.id().isKey() && !root.owningRelations().isEmpty()) {
      schema = schema.withLocators();
    }
    Map<String, FieldMapping> byProperty = new HashMap<>();
    for (Map.Entry<EntityMapping, DeclaredIndexes> entry : all.entrySet()) {
      EntityMapping mapping = entry.getKey();
      if (mapping.root() == root) {
        Stream.concat(mapping.layout().columns().stream(), mapping.counters().stream())
            .forEach(field -> requireAlike(field, byProperty.putIfAbsent(field.property(), field)));
        schema = withClass(entry.getValue().addTo(schema), mapping, stored);
        schema = FormerNames.record(schema, mapping);
      }
      for (RelationField relation : mapping.relations()) {
        schema = relation.target().root() == root ? withBookkeeping(schema, relation) : schema;
      }
    }
    // Only a plain field ends a counter. One that no field names may be of a class not met yet.
    for (String property : stored.counters()) {
      schema = byProperty.containsKey(property) ? schema : schema.withCounter(property);
    }
    return schema;
  }

  /** Returns the names of the subclasses that have been mapped onto a kind. */
  static Stream<String> subclassesIn(KindSchema schema) {
    return schema.notes().stream()
        .filter(note -> note.startsWith(SUBCLASS))
        .map(note -> note.substring(SUBCLASS.length()))
        .sorted();
  }

  /** JPA's references act as foreign keys; JDO's may dangle, and then load as null. */
  static KindSchema withReference(KindSchema schema, RelationField relation) {
    return schema.withReference(
        relation.property(), relation.target().kind(), relation.association.enforced());
  }

  private static KindSchema withClass(KindSchema start, EntityMapping mapping, KindSchema stored) {
    KindSchema schema =
        mapping.superMapping() == null
            ? start
            : start.withNote(SUBCLASS + mapping.type().getName());
    for (FieldMapping field : mapping.layout().columns()) {
      if (field instanceof RelationField && stored.counters().contains(field.property())) {
        throw new MappingException(
            field.toString(),
            "is a relation, but is stored as a sharded counter",
            "Give the field another column name");
      } else if (field instanceof ValueField value && value.unindexed()) {
        schema = schema.withUnindexed(field.property());
      } else if (field instanceof RelationField relation
          && relation.storage() == RelationField.Storage.REFERENCES) {
        schema = withReference(schema, relation);
      }
    }
    for (RelationField relation : mapping.relations()) {
      boolean hasSecondClaims =
          stored.references().stream()
              .anyMatch(reference -> reference.property().equals(relation.property()));
      if (relation.storage() == RelationField.Storage.CHILDREN
          && relation.holder()
          && hasSecondClaims) {
        schema = withReference(schema, relation);
      }
    }
    for (CounterField counter : mapping.counters()) {
      schema = schema.withCounter(counter.property());
    }
    return schema;
  }

  /**
   * Adds what a relation keeps on its members: their positions, and the entities in their map keys.
   */
  private static KindSchema withBookkeeping(KindSchema start, RelationField relation) {
    Index positions = relation.positionIndex();
    KindSchema schema = positions == null ? start : start.withIndex(positions);
    for (FieldMapping part :
        relation.keysOnMembers()
            ? requireNonNull(relation.key()).tree().toList()
            : List.<FieldMapping>of()) {
      schema = part instanceof RelationField key ? withReference(schema, key) : schema;
    }
    return schema;
  }

  /**
   * Classes of one hierarchy may share a property, as long as the store can treat it in one way.
   */
  private static void requireAlike(FieldMapping field, @Nullable FieldMapping other) {
    if (other != null
        && (field instanceof RelationField != other instanceof RelationField
            || field instanceof CounterField != other instanceof CounterField)) {
      throw new MappingException(
          field.toString(),
          "is stored as \""
              + field.property()
              + "\", and so is "
              + other
              + " in the same hierarchy",
          "Give one of them another column name");
    }
  }
}

package dev.kindred.datastore.internal;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Turns schemas and relations into the entities that store them, and back. */
final class CatalogRecords {
  private static final String INDEX = "index.";
  private static final String UNIQUE = "unique.";
  private static final String REFERENCE = "reference.";

  private CatalogRecords() {}

  static Entity of(Relation relation) {
    return Entity.builder(Key.of(SystemKinds.RELATION, relation.name()))
        .set("ownerKind", relation.ownerKind())
        .set("childKind", relation.childKind())
        .set("owned", relation.owned())
        .set("childHoldsReference", relation.childHoldsReference())
        .build();
  }

  static Relation relation(Entity record) {
    return new Relation(
        record.key().name(),
        record.require("ownerKind", String.class),
        record.require("childKind", String.class),
        record.require("owned", Boolean.class),
        record.require("childHoldsReference", Boolean.class));
  }

  static Entity of(KindSchema schema) {
    Entity.Builder record =
        Entity.builder(Key.of(SystemKinds.SCHEMA, schema.kind()))
            .set("locators", schema.locators())
            .set("unindexed", List.copyOf(schema.unindexed()))
            .set("counters", List.copyOf(schema.counters()))
            .set("notes", List.copyOf(schema.notes()));
    int number = 0;
    for (Index index : schema.indexes()) {
      List<Object> parts = new ArrayList<>(List.of(index.ancestor()));
      index
          .columns()
          .forEach(column -> parts.addAll(List.of(column.property(), column.descending())));
      record.set(INDEX + number++, parts);
    }
    for (List<String> properties : schema.unique()) {
      record.set(UNIQUE + number++, properties);
    }
    for (KindSchema.Reference reference : schema.references()) {
      record.set(
          REFERENCE + number++,
          Arrays.asList(reference.property(), reference.targetKind(), reference.enforced()));
    }
    return record.build();
  }

  static KindSchema schema(Entity record) {
    KindSchema schema =
        new KindSchema(
            record.key().name(),
            record.require("locators", Boolean.class),
            Set.of(),
            Set.of(),
            Set.of(strings(record, "unindexed")),
            Set.of(),
            Set.of(strings(record, "counters")),
            Set.of(strings(record, "notes")));
    for (String name : record.properties().keySet()) {
      if (name.startsWith(INDEX)) {
        schema = schema.withIndex(index(schema.kind(), record.require(name, List.class)));
      } else if (name.startsWith(UNIQUE)) {
        schema = schema.withUnique(strings(record, name));
      } else if (name.startsWith(REFERENCE)) {
        List<?> parts = record.require(name, List.class);
        schema =
            schema.withReference(
                (String) parts.get(0), (String) parts.get(1), (Boolean) parts.get(2));
      }
    }
    return schema;
  }

  private static Index index(String kind, List<?> parts) {
    List<Index.Column> columns = new ArrayList<>();
    for (int i = 1; i < parts.size(); i += 2) {
      columns.add(new Index.Column((String) parts.get(i), (Boolean) parts.get(i + 1)));
    }
    return new Index(kind, (Boolean) parts.get(0), columns);
  }

  private static String[] strings(Entity record, String name) {
    List<?> list = record.require(name, List.class);
    return list.toArray(new String[0]);
  }
}

package dev.kindred.plugin.mapping;

import dev.kindred.datastore.store.KindSchema;
import dev.kindred.plugin.description.Columns;
import java.util.stream.Stream;

/**
 * Notices a collection or an embedded field that was renamed over its data. In SQL its table or
 * columns would keep the values, while here they are stored under the field's name.
 */
final class FormerNames {
  private FormerNames() {}

  /** Notes which field each table and column of a class belongs to. */
  static KindSchema record(KindSchema start, EntityMapping mapping) {
    KindSchema schema = start;
    for (FieldMapping field : mapping.addedFields().filter(any -> mapping.isJpa()).toList()) {
      for (String place : placesOf(field).toList()) {
        String prefix = "field:" + mapping.name() + ":" + place + "=";
        if (!start.notes().contains(prefix + field.property())) {
          start.notes().stream()
              .filter(note -> note.startsWith(prefix))
              .forEach(note -> requireField(mapping, note.substring(prefix.length()), field));
        }
        schema = schema.withNote(prefix + field.property());
      }
    }
    return schema;
  }

  private static Stream<String> placesOf(FieldMapping field) {
    if (field instanceof EmbeddedField embedded && !field.repeated()) {
      return embedded.components().stream()
          .filter(ValueField.class::isInstance)
          .map(component -> "column " + Columns.canonical(component.column()));
    } else if (field instanceof RelationField relation) {
      RelationField opposite = relation.opposite();
      String members = "members " + relation.target().kind();
      if (relation.claimsMembers()) {
        return Stream.of(members + SharedColumns.joinColumns(relation));
      } else if (!relation.holder()) {
        return opposite != null && (relation.positionsOnMembers() || relation.keysOnMembers())
            ? Stream.of(members + "." + opposite.property())
            : Stream.empty();
      }
    }
    return field.repeated()
        ? Stream.empty()
        : Stream.ofNullable(field.table()).map(table -> "table " + Columns.canonical(table));
  }

  private static void requireField(EntityMapping mapping, String earlier, FieldMapping field) {
    if (mapping.fields().stream()
        .flatMap(FieldMapping::tree)
        .noneMatch(other -> other.property().equals(earlier))) {
      throw new MappingException(
          field.toString(),
          "has the table or columns of the former field "
              + earlier
              + ", but would not see its values",
          "Restore that field name, or name another table or other columns to start without them");
    }
  }
}

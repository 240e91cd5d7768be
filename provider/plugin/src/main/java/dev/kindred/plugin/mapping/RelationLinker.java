package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Plurality;
import java.util.Comparator;
import java.util.List;

/** Joins the two sides of each relation, and reads the order and the map keys of its members. */
final class RelationLinker {
  private RelationLinker() {}

  /** Links a field whose target is set, once the fields of the target class exist. */
  static void link(RelationField field) {
    String mappedBy = field.association.mappedBy();
    if (mappedBy != null) {
      if (!(field.target().field(mappedBy) instanceof RelationField holder)
          || holder.association.mappedBy() != null) {
        throw new MappingException(
            field.toString(),
            "is mapped by "
                + field.target()
                + "."
                + mappedBy
                + ", which is not a field that holds this relation",
            "Name a field that refers to " + field.declaring() + " and has no mappedBy itself");
      }
      field.mapBy(holder);
    } else {
      SharedColumns.link(field);
    }
    Plurality plurality = field.many() ? field.description.plurality() : null;
    if (plurality != null && plurality.orderBy() != null) {
      field.orderBy(
          new Ordering(
                  field, plurality.orderBy(), field.target().fields(), field.target().id().fields())
              .entities());
    }
    if (plurality != null && field.isMap()) {
      linkKeys(field, plurality);
    }
  }

  /**
   * Reads the order of an element collection. Embedded objects have none unless it names their
   * fields.
   */
  static void link(PluralField field) {
    String orderBy = requireNonNull(field.description.plurality()).orderBy();
    if (orderBy != null) {
      FieldMapping element = field.element();
      field.orderBy(
          new Ordering(
              field,
              orderBy,
              element instanceof EmbeddedField ? element.parts() : List.of(element),
              element instanceof EmbeddedField && orderBy.isBlank()
                  ? List.of()
                  : List.of(element)));
    }
  }

  /** Sorts members by the place that each stores, with those that have none last. */
  static Comparator<Entity> byPosition(RelationField field) {
    return Comparator.comparingLong(
        entity ->
            entity.get(field.positionProperty()) instanceof Long position
                ? position
                : Long.MAX_VALUE);
  }

  private static void linkKeys(RelationField field, Plurality plurality) {
    EntityMapping target = field.target();
    String path = plurality.keyPath();
    String column = plurality.keyColumn();
    RelationField opposite = field.opposite();
    if (path != null && path.isEmpty()) {
      field.keyBy(
          target.id().fields().size() == 1
                  && target.description().idClass() == null
                  && !(target.id().fields().get(0) instanceof RelationField)
              ? target.id().fields().get(0)
              : null);
    } else if (path != null) {
      FieldMapping key = target.field(path);
      if (key == null || key.description.plurality() != null) {
        throw new MappingException(
            field.toString(),
            "is keyed by " + path + ", which is not a single field of " + target,
            "Correct the name");
      }
      field.keyBy(key);
    } else if (!field.holder() && requireNonNull(opposite).many()) {
      throw new MappingException(
          field.toString(),
          "is a map on the mappedBy side of a many-to-many, where nothing would store its keys",
          "Add @MapKey, or hold the relation on this side");
    } else if (column != null && !field.holder()) {
      // The key's column lies in the members' table, where one of their fields may write it.
      target.fields().stream()
          .filter(
              key ->
                  (key instanceof ValueField || key instanceof IdField)
                      && key.insertable()
                      && Columns.canonical(key.column()).equals(Columns.canonical(column)))
          .findAny()
          .ifPresent(field::keyBy);
    }
  }
}

package dev.kindred.plugin.mapping;

import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.LinkTable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the mappings that name one table, and that in SQL would see each other's rows. */
final class SharedTables {
  private static final System.Logger LOG = System.getLogger("dev.kindred");

  /** The side that stores a relation comes first. The order must not change between starts. */
  private static final Comparator<RelationField> HOLDERS_FIRST =
      Comparator.comparing(RelationField::readsJoinTableOnly)
          .thenComparing(RelationField::many)
          .thenComparing(side -> !side.isMap() && !side.indexed())
          .thenComparing(side -> side.declaring().name())
          .thenComparing(RelationField::ordinal);

  private SharedTables() {}

  /** Makes one relation of two that name a join table from its two ends, without mappedBy. */
  static void link(List<RelationField> relations) {
    List<RelationField> sides =
        relations.stream()
            .filter(side -> side.holder() && side.association.joinTable() != null)
            .sorted(HOLDERS_FIRST)
            .toList();
    for (int i = 0; i < sides.size(); i++) {
      RelationField first = sides.get(i);
      for (RelationField second : sides.subList(i + 1, sides.size())) {
        if (first.holder() && second.holder() && areOpposite(first, second)) {
          if (!second.many() && !second.readsJoinTableOnly()) {
            throw new MappingException(
                second.toString(),
                "writes the join table of " + first,
                "Give one of them mappedBy in place of its @JoinTable");
          }
          second.mapBy(first);
        }
      }
    }
  }

  /** Refuses two fields that would show the same members, but would be stored apart. */
  static void refuseTwins(List<RelationField> relations) {
    List<RelationField> holders = relations.stream().filter(RelationField::holder).toList();
    for (int i = 0; i < holders.size(); i++) {
      for (RelationField second : holders.subList(i + 1, holders.size())) {
        if (areTwins(holders.get(i), second)) {
          throw new MappingException(
              second.toString(),
              "has the join table or column of "
                  + holders.get(i)
                  + ", but cannot share its members",
              "Remove one of the fields, or give it a table or column of its own");
        }
      }
    }
  }

  /** Refuses an entity on a join table, and warns of one on any other table that is in use. */
  static void checkEntities(Collection<EntityMapping> mappings) {
    Map<String, EntityMapping> byTable = new HashMap<>();
    for (EntityMapping mapping : mappings) {
      boolean hasTable = mapping.root() == mapping || !mapping.table().equals(mapping.name());
      EntityMapping other =
          mapping.isJpa() && hasTable
              ? byTable.putIfAbsent(Columns.canonical(mapping.table()), mapping)
              : null;
      if (other != null && other.root() != mapping.root()) {
        warn(other, mapping);
      }
    }
    mappings.stream()
        .filter(EntityMapping::isJpa)
        .flatMap(EntityMapping::addedFields)
        .forEach(field -> checkCollection(field, byTable));
  }

  private static void checkCollection(FieldMapping field, Map<String, EntityMapping> byTable) {
    String table = field.table();
    EntityMapping entity = table == null ? null : byTable.get(Columns.canonical(table));
    if (entity != null && field instanceof RelationField) {
      throw new MappingException(
          field.toString(),
          "keeps its elements in " + table + ", the table of " + entity + ", but cannot share them",
          "Map the field as a one-to-many to " + entity.name() + ", or name another table");
    } else if (entity != null && field instanceof PluralField) {
      warn(field, entity);
    }
  }

  /**
   * Not refused, since the two may also take turns on the table and never need each other's rows.
   */
  private static void warn(Object other, EntityMapping entity) {
    LOG.log(
        System.Logger.Level.WARNING,
        "{0} and {1} both name the table {2}, but are stored apart, so neither sees what the other stores. Keep one of them, and query that.",
        other,
        entity,
        entity.table());
  }

  private static boolean areOpposite(RelationField first, RelationField second) {
    LinkTable table = first.association.joinTable();
    LinkTable other = second.association.joinTable();
    return table != null
        && other != null
        && table.runsAgainst(other)
        && first.target().overlaps(second.declaring())
        && second.target().overlaps(first.declaring())
        && !areTwins(first, second);
  }

  private static boolean areTwins(RelationField first, RelationField second) {
    LinkTable table = first.association.joinTable();
    LinkTable other = second.association.joinTable();
    boolean sameRows =
        table != null && other != null
            ? table.runsWith(other)
            : first.claimsMembers()
                && second.claimsMembers()
                && SharedColumns.joinColumns(first).equals(SharedColumns.joinColumns(second));
    return sameRows
        && first.declaring().overlaps(second.declaring())
        && first.target().overlaps(second.target());
  }
}

package dev.kindred.plugin.mapping;

import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.LinkTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the mappings that name one table, and that in SQL would see each other's rows. */
final class SharedTables {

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

  /** Returns, for each kind that shares a table, the other users of that table. */
  static Map<String, List<TableUser>> twinsAmong(Collection<EntityMapping> mappings) {
    Map<String, List<TableUser>> twins = new HashMap<>();
    for (List<TableUser> sharing : usersByTable(mappings)) {
      for (TableUser one : sharing) {
        sharing.stream()
            .filter(other -> other.entity().root() != one.entity().root())
            .filter(other -> other.collection() == null || one.collection() == null)
            .forEach(
                other ->
                    twins
                        .computeIfAbsent(one.entity().kind(), kind -> new ArrayList<>())
                        .add(other));
      }
    }
    return twins;
  }

  /** Refuses an entity on a join table. */
  static void checkEntities(Collection<EntityMapping> mappings) {
    for (List<TableUser> sharing : usersByTable(mappings)) {
      TableUser entity =
          sharing.stream().filter(user -> user.collection() == null).findAny().orElse(null);
      for (TableUser user : sharing) {
        if (entity != null && user.collection() instanceof RelationField) {
          throw new MappingException(
              user.toString(),
              "keeps its elements in %s, the table of %s, but cannot share them"
                  .formatted(user.table(), entity),
              "Map the field as a one-to-many to "
                  + entity.entity().name()
                  + ", or name another table");
        }
      }
    }
  }

  private static Collection<List<TableUser>> usersByTable(Collection<EntityMapping> mappings) {
    return mappings.stream()
        .filter(EntityMapping::isJpa)
        .flatMap(TableUser::in)
        .collect(Collectors.groupingBy(user -> Columns.canonical(user.table())))
        .values();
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

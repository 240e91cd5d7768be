package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.LinkTable;
import dev.kindred.plugin.mapping.MappingException;
import jakarta.persistence.AssociationOverride;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Basic;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.JoinTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the column annotations of one member. */
record JpaColumns(String subject, Annotations annotations, Overrides overrides, boolean embedded) {
  /** Returns the column of a member that is not a relation. */
  Columns ofValue() {
    AttributeOverride override = overrides.own(AttributeOverride.class);
    Column column = override != null ? override.column() : annotations.get(Column.class);
    Basic basic = annotations.get(Basic.class);
    boolean mandatory = basic != null && !basic.optional();
    if (column == null) {
      return new Columns(List.of(), List.of(), null, mandatory, false, false, true, true, false);
    } else if (!column.insertable()
        && !annotations.has(Id.class)
        && column
            .columnDefinition()
            .matches("(?is).*\\b(default|generated|serial|auto_increment)\\b.*")) {
      throw new MappingException(
          subject,
          "is not insertable and gets its value from SQL, which Kindred does not run",
          "Remove insertable = false, and set the value in a @PrePersist method");
    }
    List<String> names =
        column.name().isEmpty() ? List.of() : List.of(Columns.unquoted(column.name()));
    return new Columns(
        names,
        List.of(),
        storedName(names, annotations.text(Column.class, Column::name)),
        mandatory || !column.nullable(),
        column.unique() || isUniqueInCollectionTable(column),
        false,
        column.insertable(),
        column.updatable(),
        !column.table().isEmpty());
  }

  /** Returns the join columns of a relation. A collection's lie in the table of its members. */
  Columns ofRelation(RelationAnnotation relation) {
    AssociationOverride override = overrides.own(AssociationOverride.class);
    List<JoinColumn> own = annotations.list(JoinColumn.class);
    List<JoinColumn> columns =
        override != null && override.joinColumns().length > 0
            ? List.of(override.joinColumns())
            : own;
    List<JoinColumn> named = columns.stream().filter(column -> !column.name().isEmpty()).toList();
    List<String> names = named.stream().map(column -> Columns.unquoted(column.name())).toList();
    boolean single = !relation.many() && relation.mappedBy().isEmpty();
    return new Columns(
        names,
        named.stream().map(JoinColumn::referencedColumnName).toList(),
        single
            ? storedName(
                names,
                own.size() == 1 ? annotations.text(JoinColumn.class, JoinColumn::name) : null)
            : null,
        single && (!relation.optional() || columns.stream().anyMatch(column -> !column.nullable())),
        single && (!relation.shared() || columns.stream().anyMatch(JoinColumn::unique)),
        false,
        columns.isEmpty() || columns.stream().anyMatch(JoinColumn::insertable),
        columns.isEmpty() || columns.stream().anyMatch(JoinColumn::updatable),
        columns.stream().anyMatch(column -> !column.table().isEmpty()));
  }

  /** Returns the join table that a relation names, or null. */
  @Nullable LinkTable joinTable() {
    JoinTable table = namedJoinTable(annotations, overrides);
    return table == null
        ? null
        : new LinkTable(
            Columns.canonical(table.schema() + "." + Columns.unquoted(table.name())),
            namesOf(table.joinColumns()),
            namesOf(table.inverseJoinColumns()),
            Stream.of(table.joinColumns(), table.inverseJoinColumns())
                .flatMap(Stream::of)
                .anyMatch(column -> !column.insertable() && !column.updatable()));
  }

  static @Nullable JoinTable namedJoinTable(Annotations annotations, Overrides overrides) {
    return Stream.concat(
            Stream.ofNullable(overrides.own(AssociationOverride.class))
                .map(AssociationOverride::joinTable),
            annotations.list(JoinTable.class).stream())
        .filter(table -> !table.name().isEmpty())
        .findFirst()
        .orElse(null);
  }

  private static Set<String> namesOf(JoinColumn[] columns) {
    return Stream.of(columns)
        .map(column -> Columns.canonical(column.name()))
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toSet());
  }

  private boolean isUniqueInCollectionTable(Column element) {
    return annotations.list(CollectionTable.class).stream()
        .flatMap(table -> Stream.of(table.uniqueConstraints()))
        .map(constraint -> Stream.of(constraint.columnNames()).map(Columns::canonical).toList())
        .anyMatch(List.of(Columns.canonical(element.name()))::equals);
  }

  /** An embedded object's properties have their own prefix, so overrides need not rename them. */
  private @Nullable String storedName(List<String> names, @Nullable String declared) {
    return embedded ? declared : names.size() == 1 ? names.get(0) : null;
  }
}

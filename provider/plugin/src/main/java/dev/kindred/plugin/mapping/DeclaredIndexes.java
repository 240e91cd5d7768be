package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.plugin.description.ClassDescription;
import dev.kindred.plugin.description.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indexes and unique constraints that a class declares, by the fields that they name. */
final class DeclaredIndexes {
  private static final Pattern DIRECTED =
      Pattern.compile("(?is)\\s*(.*?)(?:\\s+(asc|desc)\\w*)?\\s*");

  private record Part(FieldMapping field, boolean descending) {}

  private final EntityMapping mapping;
  private final List<FieldMapping> fields;
  private final Set<String> otherColumns = new HashSet<>();
  private final List<List<Part>> indexes = new ArrayList<>();
  private final List<List<Part>> unique = new ArrayList<>();

  /** Reads the declarations. Columns that other classes put on this one may be among them. */
  DeclaredIndexes(EntityMapping mapping, Collection<RelationField> relations) {
    this.mapping = mapping;
    this.fields =
        mapping.fields().stream()
            .flatMap(FieldMapping::tree)
            .filter(field -> hasColumn(field) || field instanceof CounterField)
            .toList();
    otherColumns.add(Columns.canonical(mapping.description().tables().discriminator()));
    relations.stream()
        .filter(relation -> relation.many() && relation.target().overlaps(mapping))
        .forEach(
            relation ->
                relation
                    .description
                    .columns()
                    .names()
                    .forEach(name -> otherColumns.add(Columns.canonical(name))));
    mapping.addedFields().filter(DeclaredIndexes::hasColumn).forEach(this::readField);
    for (ClassDescription.Constraint constraint : mapping.description().tables().constraints()) {
      (constraint.unique() ? unique : indexes).add(parts(constraint));
    }
    unique.removeIf(
        parts -> parts.isEmpty() || parts.stream().anyMatch(part -> part.field instanceof IdField));
  }

  /** A one-to-one relation that owns its member is unique by where the member lies. */
  void dropImpliedByOwnership() {
    unique.removeIf(
        parts ->
            parts.size() == 1
                && parts.get(0).field instanceof RelationField relation
                && (relation.storage() == RelationField.Storage.CHILDREN
                    || !relation.holder()
                    || relation.readOnly()
                    || relation.inMapOfEntities()));
  }

  /** Returns the fields that unique constraints name. */
  Set<FieldMapping> constrainedFields() {
    return unique.stream().flatMap(List::stream).map(Part::field).collect(Collectors.toSet());
  }

  /** Adds the declarations to a schema. Columns that are part of the key need no index. */
  KindSchema addTo(KindSchema schema) {
    PropertyNames stored = mapping.layout().names();
    KindSchema result = schema;
    for (List<Part> parts : unique) {
      Stream<String> properties = parts.stream().map(part -> part.field.property());
      result =
          result.withUnique(
              Stream.concat(
                      isOwnTable(parts) ? Stream.of(EntityMapping.CLASS_PROPERTY) : Stream.empty(),
                      properties)
                  .distinct()
                  .toArray(String[]::new));
    }
    for (List<Part> parts : indexes) {
      List<Index.Column> columns =
          parts.stream()
              .filter(part -> stored.indexOf(part.field.property()) >= 0)
              .map(
                  part ->
                      new Index.Column(part.field.property(), part.descending && parts.size() > 1))
              .distinct()
              .toList();
      if (!columns.isEmpty()) {
        boolean ancestor =
            parts.get(0).field instanceof RelationField first
                && first.storage() == RelationField.Storage.OWNER;
        result =
            result.withIndex(
                new Index(mapping.kind(), ancestor && columns.size() < parts.size(), columns));
      }
    }
    return result;
  }

  /**
   * A subclass's constraint must not reach the objects of other classes that have the same
   * properties.
   */
  private boolean isOwnTable(List<Part> parts) {
    return mapping.superMapping() != null
        && !mapping.polymorphic()
        && Stream.concat(Stream.of(mapping.root()), mapping.root().subMappings().stream())
            .anyMatch(
                other ->
                    other != mapping
                        && parts.stream()
                            .allMatch(
                                part ->
                                    other.layout().names().indexOf(part.field.property()) >= 0));
  }

  private static boolean hasColumn(FieldMapping field) {
    return field instanceof IdField
        || field instanceof ValueField
        || field instanceof RelationField;
  }

  private void readField(FieldMapping field) {
    Columns columns = field.description.columns();
    boolean isKey =
        field.within() instanceof PluralField plural && plural.key() == field
            || field.within() instanceof RelationField;
    if (columns.unique() && !isKey) {
      unique.add(List.of(new Part(field, false)));
    } else if (columns.indexed() && !isKey) {
      indexes.add(List.of(new Part(field, false)));
    }
  }

  private List<Part> parts(ClassDescription.Constraint constraint) {
    List<Part> parts = new ArrayList<>();
    for (String text : constraint.columns()) {
      Matcher column = DIRECTED.matcher(text);
      String name = column.matches() ? column.group(1) : text;
      FieldMapping field = fieldForColumn(Columns.canonical(name));
      if (field instanceof CounterField counter && constraint.unique()) {
        throw counter.notUnique();
      } else if (field != null) {
        parts.add(new Part(field, "desc".equalsIgnoreCase(column.group(2))));
      } else if (constraint.unique() || !otherColumns.contains(Columns.canonical(name))) {
        throw new MappingException(
            mapping.toString(),
            "has an index or unique constraint on "
                + name
                + ", which is the column of none of its fields",
            otherColumns.contains(Columns.canonical(name))
                ? "Map that column with a field of the class, such as a @ManyToOne for mappedBy"
                : "Name a field of the class, or its column");
      }
    }
    return parts;
  }

  private @Nullable FieldMapping fieldForColumn(String column) {
    List<Predicate<FieldMapping>> spellings =
        List.of(
            field -> Columns.canonical(field.property()).equals(column),
            field ->
                field instanceof RelationField relation
                    ? !relation.many()
                        && relation.holder()
                        && SharedColumns.joinColumns(relation).contains(column)
                    : Columns.canonical(field.column()).equals(column),
            field -> Columns.canonical(field.name()).equals(column));
    return spellings.stream()
        .flatMap(spelling -> fields.stream().filter(spelling))
        .findFirst()
        .orElse(null);
  }
}

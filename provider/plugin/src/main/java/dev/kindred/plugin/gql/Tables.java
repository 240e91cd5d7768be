package dev.kindred.plugin.gql;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.query.Filter;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.mapping.EmbeddedField;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.Mappings;
import dev.kindred.plugin.mapping.PluralField;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.UnstoredField;
import dev.kindred.query.InvalidQueryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds mapped classes and their fields by the names that GQL or SQL has for them. */
final class Tables {
  private Tables() {}

  /**
   * The way from an entity to a field.
   *
   * @param path the fields from the entity's own down to this one, or none for a datastore id
   */
  record Column(List<FieldMapping> path) {
    @Nullable FieldMapping field() {
      return path.isEmpty() ? null : path.get(path.size() - 1);
    }

    /** Returns how many fields of the path lead to its collection, or 0 if it has none. */
    int toCollection() {
      for (int i = 0; i < path.size(); i++) {
        FieldMapping field = path.get(i);
        if ((field instanceof PluralField
                || field instanceof RelationField relation && relation.many())
            && field.type() != Optional.class) {
          return i + 1;
        }
      }
      return 0;
    }
  }

  /**
   * Returns the class with an entity name, or else the topmost with a table or name like it. A
   * schema does not count.
   */
  static @Nullable EntityMapping find(Mappings mappings, String name) {
    String canonical = Columns.canonical(name.substring(name.lastIndexOf('.') + 1));
    return Stream.<Predicate<EntityMapping>>of(
            mapping -> mapping.name().equals(name) || mapping.type().getName().equals(name),
            mapping -> Columns.canonical(mapping.table()).equals(canonical),
            mapping -> Columns.canonical(mapping.name()).equals(canonical))
        .flatMap(test -> mappings.all().stream().filter(test))
        .findFirst()
        .orElse(null);
  }

  static EntityMapping require(Mappings mappings, String name) {
    EntityMapping found = find(mappings, name);
    if (found != null) {
      return found;
    }
    for (EntityMapping mapping : mappings.all()) {
      if (Stream.concat(
              mapping.secondaryTables().stream(),
              mapping.fields().stream().flatMap(FieldMapping::tree).map(FieldMapping::table))
          .anyMatch(
              table -> table != null && Columns.canonical(table).equals(Columns.canonical(name)))) {
        throw new InvalidQueryException(
            "The rows of the table %s are stored within the entities of %s; query or change those"
                .formatted(name, mapping.name()));
      }
    }
    throw InvalidQueryException.unknown(
        "mapped kind or table",
        name,
        mappings.all().stream()
            .flatMap(mapping -> Stream.of(mapping.name(), mapping.table()))
            .toList());
  }

  /** A property's name wins over a field's, and that over what SQL would take for a column's. */
  static Column column(EntityMapping mapping, String name) {
    List<Column> columns = new ArrayList<>();
    Stream.concat(Stream.of(mapping), mapping.subMappings().stream())
        .forEach(type -> addColumns(List.of(), type.fields(), columns));
    String canonical = Columns.canonical(name);
    return Stream.<Predicate<Column>>of(
            column -> requireNonNull(column.field()).property().equals(name),
            column -> javaName(column).equals(name),
            column -> sqlNames(column).anyMatch(canonical::equals))
        .flatMap(test -> columns.stream().filter(test))
        .findFirst()
        .or(
            () ->
                mapping.id().fields().isEmpty()
                        && List.of("id", Columns.canonical(mapping.root().table()) + "id")
                            .contains(canonical)
                    ? Optional.of(new Column(List.of()))
                    : Optional.empty())
        .orElseThrow(
            () ->
                InvalidQueryException.unknown(
                    "property or column of " + mapping.name(),
                    name,
                    Stream.concat(
                            columns.stream()
                                .map(column -> requireNonNull(column.field()).property()),
                            Stream.of(Filter.KEY))
                        .toList()));
  }

  private static void addColumns(
      List<FieldMapping> above, List<FieldMapping> fields, List<Column> columns) {
    for (FieldMapping field : fields) {
      List<FieldMapping> path = Stream.concat(above.stream(), Stream.of(field)).toList();
      if (!(field instanceof UnstoredField)) {
        columns.add(new Column(path));
      }
      if ((field instanceof PluralField plural ? plural.element() : field)
          instanceof EmbeddedField embedded) {
        addColumns(path, embedded.components(), columns);
      }
    }
  }

  private static String javaName(Column column) {
    return column.path.stream().map(FieldMapping::name).collect(Collectors.joining("."));
  }

  private static Stream<String> sqlNames(Column column) {
    FieldMapping field = requireNonNull(column.field());
    Stream<String> joinColumn =
        field instanceof RelationField relation && !relation.many()
            ? Stream.concat(
                    Stream.of("id"),
                    relation.target().id().fields().stream().map(FieldMapping::column))
                .map(id -> field.name() + id)
            : Stream.empty();
    return Stream.concat(
            Stream.of(field.column(), javaName(column), javaName(column).replace(".", "")),
            joinColumn)
        .map(Columns::canonical);
  }
}

package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entity class, or one of its collections, that in SQL would have rows in a table.
 *
 * @param collection null for the class itself
 */
public record TableUser(String table, EntityMapping entity, @Nullable FieldMapping collection) {
  static Stream<TableUser> in(EntityMapping mapping) {
    boolean hasTable = mapping.root() == mapping || !mapping.table().equals(mapping.name());
    return Stream.concat(
        hasTable ? Stream.of(new TableUser(mapping.table(), mapping, null)) : Stream.empty(),
        mapping
            .addedFields()
            .filter(field -> field instanceof PluralField || field instanceof RelationField)
            .filter(field -> field.table() != null)
            .map(field -> new TableUser(requireNonNull(field.table()), mapping, field)));
  }

  @Override
  public String toString() {
    return (collection != null ? collection : entity).toString();
  }
}

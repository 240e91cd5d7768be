package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Index;
import dev.kindred.datastore.PropertyNames;
import dev.kindred.datastore.store.KindSchema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.datanucleus.metadata.ConstraintMetaData;
import org.datanucleus.metadata.EmbeddedMetaData;
import org.datanucleus.metadata.IndexMetaData;
import org.datanucleus.metadata.IndexedValue;
import org.datanucleus.metadata.MetaData;
import org.datanucleus.metadata.UniqueMetaData;
import org.jspecify.annotations.Nullable;

/** The indexes and unique constraints that a class declares, by the fields that they name. */
final class DeclaredIndexes {
  private record Part(FieldMapping field, boolean descending) {}

  private final EntityMapping mapping;
  private final Set<String> inboundColumns;
  private final List<List<Part>> indexes = new ArrayList<>();
  private final List<List<Part>> unique = new ArrayList<>();

  /** Reads the declarations. Join columns that other classes put on this one may be among them. */
  DeclaredIndexes(EntityMapping mapping, Collection<EntityMapping> others) {
    this.mapping = mapping;
    this.inboundColumns = inboundColumns(others);
    fieldsWithin(mapping.fields()).forEach(this::readField);
    for (AbstractClassMetaData level = mapping.metadata();
        level != null;
        level = level.getSuperAbstractClassMetaData()) {
      for (IndexMetaData index :
          Objects.requireNonNullElse(level.getIndexMetaData(), List.<IndexMetaData>of())) {
        (index.isUnique() ? unique : indexes).add(parts(index, index.isUnique()));
      }
      for (UniqueMetaData constraint :
          Objects.requireNonNullElse(level.getUniqueMetaData(), List.<UniqueMetaData>of())) {
        unique.add(parts(constraint, true));
      }
    }
    unique.removeIf(parts -> parts.stream().anyMatch(part -> part.field instanceof IdField));
  }

  /** A one-to-one relation that owns its member is unique by where the member lies. */
  void dropImpliedByOwnership() {
    unique.removeIf(
        parts ->
            parts.size() == 1
                && parts.get(0).field instanceof RelationField relation
                && relation.storage() == RelationField.Storage.CHILDREN);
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
      result =
          result.withUnique(
              parts.stream().map(part -> part.field.property()).toArray(String[]::new));
    }
    for (List<Part> parts : indexes) {
      List<Index.Column> columns =
          parts.stream()
              .filter(part -> stored.indexOf(part.field.property()) >= 0)
              .map(
                  part ->
                      new Index.Column(part.field.property(), part.descending && parts.size() > 1))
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

  private void readField(FieldMapping field) {
    AbstractMemberMetaData member = field.metadata;
    if (Members.unique(member)
        && !member.hasContainer()
        && !(field instanceof RelationField relation && !relation.holder())) {
      unique.add(List.of(new Part(field, false)));
    } else if (member.getIndexMetaData() != null || member.getIndexed() == IndexedValue.TRUE) {
      indexes.add(List.of(new Part(field, false)));
    }
  }

  private List<Part> parts(ConstraintMetaData constraint, boolean isUnique) {
    String[] names =
        constraint.getNumberOfMembers() > 0
            ? constraint.getMemberNames()
            : constraint.getColumnNames();
    String ordering = constraint.getValueForExtension(MetaData.EXTENSION_INDEX_COLUMN_ORDERING);
    String[] directions = ordering == null ? new String[0] : ordering.split(",");
    List<Part> parts = new ArrayList<>();
    for (int i = 0; names != null && i < names.length; i++) {
      FieldMapping field = fieldForColumn(names[i]);
      if (field != null) {
        parts.add(
            new Part(
                field, i < directions.length && directions[i].strip().equalsIgnoreCase("desc")));
      } else if (isUnique || !inboundColumns.contains(canonical(names[i]))) {
        throw new MappingException(
            mapping.toString(),
            "has an index or unique constraint on "
                + names[i]
                + ", which is the column of none of its fields",
            "Name a field of the class, or its column");
      }
    }
    return parts;
  }

  private @Nullable FieldMapping fieldForColumn(String column) {
    List<FieldMapping> fields = fieldsWithin(mapping.fields());
    List<Function<FieldMapping, String>> spellings =
        List.of(
            FieldMapping::property,
            field -> Members.propertyName(field.metadata),
            FieldMapping::name,
            field -> field instanceof RelationField relation ? defaultJoinColumn(relation) : "",
            this::overriddenColumn);
    for (Function<FieldMapping, String> spelling : spellings) {
      for (FieldMapping field : fields) {
        if (!(field instanceof CounterField)
            && canonical(spelling.apply(field)).equals(canonical(column))) {
          return field;
        }
      }
    }
    return null;
  }

  private String overriddenColumn(FieldMapping component) {
    for (FieldMapping field : mapping.fields()) {
      EmbeddedMetaData overrides = field.metadata.getEmbeddedMetaData();
      if (overrides != null
          && field instanceof EmbeddedField embedded
          && embedded.components().contains(component)) {
        for (AbstractMemberMetaData override : overrides.getMemberMetaData()) {
          if (override.getName().equals(component.name())) {
            return Members.propertyName(override);
          }
        }
      }
    }
    return "";
  }

  private static String defaultJoinColumn(RelationField relation) {
    IdField id = relation.target().id().field();
    return relation.name() + (id == null ? "id" : id.property());
  }

  private Set<String> inboundColumns(Collection<EntityMapping> others) {
    return others.stream()
        .flatMap(other -> other.relations().stream())
        .filter(
            relation ->
                relation.target() == mapping && relation.metadata.getElementMetaData() != null)
        .map(relation -> Members.first(relation.metadata.getElementMetaData().getColumnMetaData()))
        .flatMap(column -> column == null ? Stream.empty() : Stream.ofNullable(column.getName()))
        .map(DeclaredIndexes::canonical)
        .collect(Collectors.toSet());
  }

  /** Naming strategies turn {@code lastName} into {@code last_name}, and SQL ignores case. */
  private static String canonical(String column) {
    return Members.unquoted(column.strip()).replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static List<FieldMapping> fieldsWithin(List<FieldMapping> fields) {
    List<FieldMapping> all = new ArrayList<>();
    for (FieldMapping field : fields) {
      all.addAll(
          field instanceof EmbeddedField embedded
              ? fieldsWithin(embedded.components())
              : List.of(field));
    }
    return all;
  }
}

package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.plugin.description.Association;
import dev.kindred.plugin.description.Columns;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.MemberDescription;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields that name one column. In SQL a field that is neither insertable nor updatable
 * shows what another one writes, as a plain {@code departmentId} does beside a {@code department}.
 */
final class SharedColumns {
  private final EntityMapping mapping;

  /** The text of each column's value in an entity, by the column's canonical name. */
  private final Map<String, Function<Entity, @Nullable String>> written = new HashMap<>();

  private SharedColumns(EntityMapping mapping) {
    this.mapping = mapping;
    String discriminator = mapping.description().tables().discriminatorValue();
    written.put(
        Columns.canonical(mapping.description().tables().discriminator()), entity -> discriminator);
    singleFields(mapping)
        .filter(field -> field.isId() || !isReadOnly(field))
        .forEach(this::addWritten);
  }

  /** Returns the read-only fields of a class that have something to show. */
  static List<Mirror> mirrorsOf(EntityMapping mapping) {
    List<FieldMapping> readOnly =
        new ArrayList<>(singleFields(mapping).filter(SharedColumns::isReadOnly).toList());
    for (EntityMapping level = mapping; level != null; level = level.superMapping()) {
      readOnly.addAll(level.hiddenRelations);
    }
    SharedColumns columns = readOnly.isEmpty() ? null : new SharedColumns(mapping);
    return readOnly.stream()
        .flatMap(field -> requireNonNull(columns).mirror(field).stream())
        .toList();
  }

  /** Joins a one-to-many that has a join column with the members' field for the same column. */
  static void link(RelationField collection) {
    Columns columns = collection.description.columns();
    if (!collection.many()
        || !collection.holder()
        || columns.names().isEmpty()
        || !collection.declaring().isJpa()) {
      return;
    }
    Set<String> names =
        columns.names().stream().map(Columns::canonical).collect(Collectors.toSet());
    List<FieldMapping> fields = singleFields(collection.target()).toList();
    List<FieldMapping> plain =
        fields.stream()
            .filter(field -> !(field instanceof RelationField))
            .filter(field -> names.contains(Columns.canonical(field.column())))
            .toList();
    FieldMapping written =
        plain.stream().filter(field -> !isReadOnly(field)).findFirst().orElse(null);
    RelationField back = sideFacing(collection, fields, names);
    // If both sides write the column, the member's holds it and follows the collection.
    if (back != null && (!back.readOnly() || collection.readOnly())) {
      collection.mapBy(back);
    } else if (written != null) {
      collection.mapBy(back != null ? back : hiddenSide(collection));
      if (!collection.readOnly() && names.size() == 1 && !written.isId()) {
        collection.mirrorOnMembers((ValueField) written);
      }
    } else {
      if (back != null) {
        back.mapBy(collection);
      }
      if (names.size() == 1 && !plain.isEmpty()) {
        collection.mirrorOnMembers((ValueField) plain.get(0));
      }
    }
  }

  private static @Nullable RelationField sideFacing(
      RelationField collection, List<FieldMapping> fields, Set<String> columns) {
    for (FieldMapping field : fields) {
      if (field instanceof RelationField back
          && back.target().overlaps(collection.declaring())
          && columns.equals(Set.copyOf(joinColumns(back)))) {
        return back;
      }
    }
    return null;
  }

  /** Gives the members a reference that follows their plain field, so that an index finds them. */
  private static RelationField hiddenSide(RelationField collection) {
    MemberDescription member = collection.description;
    Columns columns = member.columns();
    Content.Reference content =
        new Content.Reference(
            collection.declaring().type(),
            new Association(
                null,
                Set.of(),
                false,
                false,
                true,
                collection.association.enforced(),
                null,
                false,
                null));
    MemberDescription hidden =
        new MemberDescription(
            member.name(),
            member.member(),
            content.type(),
            MemberDescription.Role.STATE,
            false,
            null,
            content,
            null,
            new Columns(
                columns.names(),
                columns.referenced(),
                null,
                false,
                false,
                false,
                false,
                false,
                false));
    RelationField side =
        new RelationField(
            new Site(
                hidden,
                content.type(),
                null,
                "__holder:" + collection.qualifiedName() + "__",
                -1,
                -1),
            collection.target(),
            content,
            null,
            null);
    side.link(collection.declaring());
    collection.target().hiddenRelations.add(side);
    return side;
  }

  /**
   * Returns the canonical names of a reference's columns, in the order of the target's id if they
   * name it.
   */
  static List<String> joinColumns(RelationField relation) {
    Columns columns = relation.description.columns();
    List<String> ids =
        relation.target().id().leaves().stream()
            .map(leaf -> Columns.canonical(leaf.field().column()))
            .toList();
    if (columns.names().isEmpty()) {
      return (ids.isEmpty() ? List.of("id") : ids)
          .stream().map(id -> Columns.canonical(relation.name()) + id).toList();
    }
    List<String> referenced = columns.referenced().stream().map(Columns::canonical).toList();
    return IntStream.range(0, referenced.size())
        .boxed()
        .sorted(Comparator.comparing(i -> ids.indexOf(referenced.get(i))))
        .map(i -> Columns.canonical(columns.names().get(i)))
        .toList();
  }

  private static boolean joinsOnId(RelationField relation) {
    List<String> ids =
        relation.target().id().leaves().stream()
            .map(leaf -> Columns.canonical(leaf.field().column()))
            .toList();
    return joinColumns(relation).size() == relation.target().id().width()
        && relation.description.columns().referenced().stream()
            .allMatch(
                name -> name.isEmpty() ? ids.size() <= 1 : ids.contains(Columns.canonical(name)));
  }

  private static Stream<FieldMapping> singleFields(EntityMapping mapping) {
    return mapping.fields().stream()
        .flatMap(FieldMapping::tree)
        .filter(
            field ->
                !field.repeated()
                    && (field instanceof IdField
                        || field instanceof ValueField
                        || field instanceof RelationField relation
                            && !relation.many()
                            && relation.association.mappedBy() == null));
  }

  private static boolean isReadOnly(FieldMapping field) {
    return field instanceof RelationField relation
        ? relation.readOnly()
        : !field.isId() && field.description.columns().readOnly();
  }

  private void addWritten(FieldMapping field) {
    if (field instanceof RelationField relation) {
      List<String> columns = joinColumns(relation);
      for (String column : columns) {
        written.put(
            column,
            !joinsOnId(relation)
                ? new Unrelated(relation)
                : entity -> {
                  List<Key> named = requireNonNull(relation.namedBy(entity));
                  return named.isEmpty()
                      ? null
                      : relation.target().id().textsOf(named.get(0)).get(columns.indexOf(column));
                });
      }
    } else {
      written.put(
          Columns.canonical(field.column()),
          entity -> {
            Object stored =
                field instanceof IdField
                    ? mapping.id().textsOf(entity.key()).get(0)
                    : entity.get(field.property());
            return stored == null ? null : IdText.print(stored);
          });
    }
  }

  /**
   * A column that joins on something other than an id, so that a reference does not tell its value.
   */
  private record Unrelated(RelationField relation) implements Function<Entity, @Nullable String> {
    @Override
    public @Nullable String apply(Entity entity) {
      throw refusal();
    }

    MappingException refusal() {
      return new MappingException(
          relation.toString(),
          "shares a column with another field, but does not join on the id of " + relation.target(),
          "Join on the id, or remove the read-only field");
    }
  }

  private Optional<Mirror> mirror(FieldMapping field) {
    if (field instanceof RelationField relation && relation.association.sharesId()) {
      return Optional.of(
          new Mirror(
              field,
              entity -> relation.target().id().referenceFor(mapping.id().textsOf(entity.key()))));
    }
    List<String> columns =
        field instanceof RelationField relation
            ? joinColumns(relation)
            : List.of(Columns.canonical(field.column()));
    List<Function<Entity, @Nullable String>> sources =
        columns.stream().map(written::get).filter(Objects::nonNull).toList();
    if (sources.size() < columns.size()
        || field instanceof RelationField relation && !relation.holder()) {
      return Optional.empty();
    } else if (sources.get(0) instanceof Unrelated unrelated) {
      throw unrelated.refusal();
    } else if (field instanceof ValueField value) {
      return Optional.of(new Mirror(field, entity -> shown(value, sources.get(0).apply(entity))));
    }
    RelationField relation = (RelationField) field;
    if (!joinsOnId(relation)) {
      throw new Unrelated(relation).refusal();
    }
    return Optional.of(
        new Mirror(
            field,
            entity -> {
              List<String> texts =
                  sources.stream()
                      .map(source -> source.apply(entity))
                      .filter(Objects::nonNull)
                      .toList();
              return texts.size() < sources.size()
                  ? null
                  : relation.target().id().referenceFor(texts);
            }));
  }

  /** Returns the stored value with which a field shows a column's text. */
  static @Nullable Object shown(ValueField field, @Nullable String text) {
    return text == null ? null : field.toStored(IdText.parse(text, field.converter()));
  }
}

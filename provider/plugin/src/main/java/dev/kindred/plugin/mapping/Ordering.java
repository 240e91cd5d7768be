package dev.kindred.plugin.mapping;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Values;
import dev.kindred.plugin.description.Columns;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order that members or elements are sorted in when they load. */
final class Ordering {
  private static final Pattern TERM =
      Pattern.compile(
          "(?i)(?!(?:asc|desc)\\b)([\\w.$]+)?\\s*(?:\\b(asc|desc))?(?:\\s+nulls\\s+(first|last))?|(asc|desc)");

  private record Position(Entity entity, int row) {}

  private final Comparator<Position> order;

  /**
   * Reads an {@code @OrderBy}.
   *
   * @param scope the fields that paths start from
   * @param unnamed the fields that a term without a path means, or none for the key
   */
  Ordering(FieldMapping field, String text, List<FieldMapping> scope, List<FieldMapping> unnamed) {
    Comparator<Position> all = (a, b) -> 0;
    for (String part : text.split(",", -1)) {
      Matcher term = TERM.matcher(part.strip());
      FieldMapping named =
          term.matches() && term.group(1) != null ? find(scope, term.group(1)) : null;
      if (!term.matches() || term.group(1) != null && named == null) {
        throw new MappingException(
            field.toString(),
            "is ordered by \"" + part.strip() + "\", which is not a basic field of its elements",
            "Name such a field, followed by ASC or DESC if need be");
      }
      boolean descending =
          "desc".equalsIgnoreCase(term.group(2)) || "desc".equalsIgnoreCase(term.group(4));
      Comparator<Object> values = descending ? (a, b) -> Values.compare(b, a) : Values::compare;
      boolean nullsFirst =
          term.group(3) == null ? !descending : term.group(3).equalsIgnoreCase("first");
      Comparator<Object> withNulls =
          nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
      for (FieldMapping leaf :
          (named != null ? List.of(named) : unnamed)
              .stream().flatMap(FieldMapping::tree).toList()) {
        all = all.thenComparing(position -> valueAt(leaf, position), withNulls);
      }
      if (named == null && unnamed.isEmpty()) {
        all = all.thenComparing(position -> position.entity.key().flat(), withNulls);
      }
    }
    this.order = all;
  }

  /** Returns the order of entities. */
  Comparator<Entity> entities() {
    return Comparator.comparing(entity -> new Position(entity, FieldMapping.NO_ROW), order);
  }

  /** Returns the rows of an entity's lists, sorted. */
  int[] rows(Entity entity, int size) {
    return IntStream.range(0, size)
        .mapToObj(row -> new Position(entity, row))
        .sorted(order)
        .mapToInt(Position::row)
        .toArray();
  }

  private static @Nullable Object valueAt(FieldMapping field, Position position) {
    if (field instanceof RelationField relation
        && relation.storage() == RelationField.Storage.OWNER) {
      Key owner = relation.ownerOf(position.entity);
      return owner == null ? null : owner.flat();
    }
    return field instanceof IdField
        ? position.entity.key().flat()
        : field.storedIn(position.entity, position.row);
  }

  /** Hibernate also takes a column's name, and the id of a reference. */
  private static @Nullable FieldMapping find(List<FieldMapping> scope, String path) {
    String[] steps = path.split("\\.", 2);
    FieldMapping found =
        Stream.concat(
                scope.stream().filter(field -> field.name().equals(steps[0])),
                scope.stream()
                    .filter(
                        field ->
                            Columns.canonical(field.column()).equals(Columns.canonical(steps[0]))))
            .findFirst()
            .orElse(null);
    if (found instanceof RelationField relation) {
      IdField id = relation.target().id().field();
      return !relation.many()
              && relation.holder()
              && (steps.length == 1 || id != null && id.name().equals(steps[1]))
          ? found
          : null;
    } else if (found instanceof EmbeddedField embedded && steps.length > 1) {
      return find(embedded.components(), steps[1]);
    }
    return steps.length == 1
            && (found instanceof IdField
                || found instanceof ValueField
                || found instanceof EmbeddedField)
        ? found
        : null;
  }
}

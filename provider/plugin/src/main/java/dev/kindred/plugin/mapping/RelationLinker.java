package dev.kindred.plugin.mapping;

import dev.kindred.Parent;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Values;
import jakarta.persistence.OrderBy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.datanucleus.metadata.OrderMetaData;
import org.jspecify.annotations.Nullable;

/** Joins the two sides of each relation, and reads the order of its members. */
final class RelationLinker {
  private RelationLinker() {}

  /** Links a field whose target is set, once the fields of the target class exist. */
  static void link(RelationField field) {
    String mappedBy = field.metadata.getMappedBy();
    if (mappedBy != null) {
      if (!(field.target().field(mappedBy) instanceof RelationField holder)
          || !holder.holder()
          || holder.target() != field.declaring()) {
        throw new MappingException(
            field.metadata,
            "is mapped by "
                + field.target()
                + "."
                + mappedBy
                + ", which is not a field that holds this relation",
            "Name a field that refers to " + field.declaring() + " and has no mappedBy itself");
      } else if (holder.opposite() != null) {
        throw new MappingException(
            field.metadata,
            "and " + holder.opposite() + " are both mapped by " + holder,
            "Keep one of them");
      } else if (holder.many() && !field.many()) {
        throw new MappingException(
            field.metadata, "is mapped by a collection", "Move mappedBy to " + holder);
      }
      field.pair(holder);
    }
    if (field.many()) {
      field.orderBy(declaredOrder(field));
    }
    if (field.many() && Members.annotation(field.metadata, Parent.class) != null) {
      throw new MappingException(
          field.metadata,
          "is a @Parent collection",
          "Put @Parent on the child's reference to its owner");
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

  private static @Nullable Comparator<Entity> declaredOrder(RelationField field) {
    OrderMetaData order = field.metadata.getOrderMetaData();
    if (order == null || order.isIndexedList()) {
      // DataNucleus reads an empty @OrderBy, which means by id, as no ordering.
      return Members.annotation(field.metadata, OrderBy.class) == null ? null : term(field, "");
    } else if (order.getOrdering().equals("#PK")) {
      return null;
    }
    return Arrays.stream(order.getOrdering().split(",", -1))
        .map(term -> term(field, term))
        .reduce(Comparator::thenComparing)
        .orElseThrow();
  }

  private static Comparator<Entity> term(RelationField field, String text) {
    Matcher term =
        Pattern.compile("(?i)(?!(?:asc|desc)\\b)([\\w.$]*)\\s*\\b(asc|desc)?|(asc|desc)?")
            .matcher(text.strip());
    Function<Entity, @Nullable Object> value =
        term.matches() ? valueAt(field.target(), term.group(1)) : null;
    if (value == null) {
      throw new MappingException(
          field.metadata,
          "is ordered by \"" + text.strip() + "\", which is not a basic field of " + field.target(),
          "Name such a field, followed by ASC or DESC if need be");
    }
    Comparator<Entity> ascending = (a, b) -> Values.compare(value.apply(a), value.apply(b));
    boolean descending =
        "desc".equalsIgnoreCase(term.group(2)) || "desc".equalsIgnoreCase(term.group(3));
    return descending ? ascending.reversed() : ascending;
  }

  private static @Nullable Function<Entity, @Nullable Object> valueAt(
      EntityMapping target, @Nullable String path) {
    FieldMapping found = path == null || path.isEmpty() ? null : target.field(path);
    if (path == null || path.isEmpty() || found instanceof IdField) {
      return entity -> entity.key().flat();
    } else if (found instanceof ValueField value && value.converter().elements() == null) {
      return entity -> entity.get(value.property());
    }
    return null;
  }
}

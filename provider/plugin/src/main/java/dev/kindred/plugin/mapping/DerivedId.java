package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A relation that an object's id depends on.
 *
 * @param copy the id field that gets the member's id under {@code @MapsId}, or null if the relation
 *     is itself part of the id
 */
public record DerivedId(RelationField relation, @Nullable FieldMapping copy) {
  static List<DerivedId> of(EntityMapping mapping) {
    List<DerivedId> derived = new ArrayList<>();
    for (RelationField relation : mapping.relations()) {
      String name = relation.association.mapsId();
      if (name != null || relation.isId()) {
        derived.add(
            new DerivedId(
                relation,
                relation.isId()
                    ? null
                    : copyOf(relation, requireNonNull(name), mapping.id().fields())));
      }
    }
    return derived;
  }

  /** Copies the member's id, and tells whether that was possible or there was nothing to do. */
  public boolean apply(Object instance) {
    Object member = relation.get(instance);
    IdMapping ids = relation.target().id();
    Key reference = member == null ? null : ids.referenceOfObject(member);
    if (reference != null && copy != null) {
      copy.set(instance, ids.idOf(reference));
    }
    return member == null || reference != null;
  }

  private static FieldMapping copyOf(
      RelationField relation, String name, List<FieldMapping> idFields) {
    Class<?> type = relation.target().id().type();
    return idFields.stream()
        .flatMap(FieldMapping::tree)
        .filter(
            field ->
                ScalarTypes.boxed(field.type()) == type
                    && (name.isEmpty()
                        ? idFields.equals(List.of(field)) || field.name().equals(relation.name())
                        : field.name().equals(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new MappingException(
                    relation.toString(),
                    "has @MapsId, but the id has no "
                        + (name.isEmpty() ? "single field" : "field " + name)
                        + " of type "
                        + type.getName(),
                    "Name a field of the id that has the type of "
                        + relation.target().name()
                        + "'s id"));
  }
}

package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.value.Container;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares two copies of one object in a merged graph, where the second would overwrite the first.
 */
final class MergedTwins {
  private MergedTwins() {}

  /** Refuses copies that disagree on a field which both have loaded. */
  static void requireAgreement(EntityMapping mapping, Object first, Object second) {
    for (FieldMapping field : mapping.fields().stream().flatMap(FieldMapping::tree).toList()) {
      if (isKnown(first, field)
          && isKnown(second, field)
          && !stateOf(first, field).equals(stateOf(second, field))) {
        throw new IllegalStateException(
            "The merged objects hold two copies of %s, which differ in %s. Use one instance for both."
                .formatted(ManagedObject.referenceOf(mapping, first), field));
      }
    }
  }

  private static boolean isKnown(Object instance, FieldMapping field) {
    return LoadStates.isAssigned(instance, field)
        && !(field.get(instance) instanceof LazyCollection lazy && !lazy.isLoaded());
  }

  /** Counts the stored forms of the values, since equal sets may differ in order. */
  private static Map<Object, Long> stateOf(Object instance, FieldMapping field) {
    Object value = field.get(instance);
    Stream<?> values = Stream.empty();
    if (field instanceof RelationField relation) {
      values =
          Cascades.membersInMemory(relation, value).stream()
              .filter(Objects::nonNull)
              .map(
                  member ->
                      Objects.<Object>requireNonNullElse(
                          ManagedObject.referenceOf(relation.target(), member), member));
    } else if (field instanceof ValueField plain) {
      Stream<?> held =
          field.repeated() ? Container.values(value).stream() : Stream.ofNullable(value);
      values = held.map(plain::comparable);
    }
    return values.collect(Collectors.groupingBy(Optional::ofNullable, Collectors.counting()));
  }
}

package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.mapping.MappingException;
import jakarta.persistence.AssociationOverride;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Convert;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attribute, association and converter overrides that reach a member, the outermost first. */
record Overrides(List<Entry> entries) {
  static final Overrides NONE = new Overrides(List.of());

  /** An override, and the path from here to its subject. */
  record Entry(String path, Annotation annotation) {}

  /** Adds the overrides among some annotations, with less weight than those present. */
  Overrides and(Annotations annotations) {
    List<Entry> all = new ArrayList<>(entries);
    for (Annotation annotation : annotations.all()) {
      if (annotation instanceof AttributeOverride override) {
        all.add(new Entry(override.name(), override));
      } else if (annotation instanceof AssociationOverride override) {
        all.add(new Entry(override.name(), override));
      } else if (annotation instanceof Convert convert) {
        all.add(new Entry(convert.attributeName(), convert));
      }
    }
    return new Overrides(all);
  }

  /** Returns those that reach into an attribute. */
  Overrides within(String name) {
    return new Overrides(
        entries.stream()
            .filter(entry -> startsWith(entry, name))
            .map(
                entry ->
                    new Entry(
                        entry.path.substring(Math.min(entry.path.length(), name.length() + 1)),
                        entry.annotation))
            .toList());
  }

  /** Returns those that reach a map's values, with or without the prefix for them. */
  Overrides ofMapValues() {
    return new Overrides(
        Stream.concat(
                within("value").entries.stream(),
                entries.stream()
                    .filter(entry -> !startsWith(entry, "key") && !startsWith(entry, "value")))
            .toList());
  }

  /** Returns the override of a type for the member itself, or null. */
  <A extends Annotation> @Nullable A own(Class<A> type) {
    return new Annotations(
            entries.stream().filter(entry -> entry.path.isEmpty()).map(Entry::annotation).toList())
        .get(type);
  }

  /** Refuses a converter for a part that is not among some names, since it would never run. */
  void requireConverted(String subject, Collection<String> names) {
    for (Entry entry : entries) {
      if (entry.annotation instanceof Convert
          && !entry.path.isEmpty()
          && names.stream().noneMatch(name -> startsWith(entry, name))) {
        throw new MappingException(
            subject,
            "has a converter for " + entry.path + ", which is none of its attributes",
            "Correct the attributeName");
      }
    }
  }

  private static boolean startsWith(Entry entry, String name) {
    return entry.path.equals(name) || entry.path.startsWith(name + ".");
  }
}

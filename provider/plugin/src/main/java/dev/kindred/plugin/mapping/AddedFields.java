package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Store;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives stored entities the values that newly added fields load as, since a query takes a missing
 * property for null: a primitive's zero, and what a read-only field shows. The catalog notes the
 * fields that are done, so a start that is cut short resumes and later ones read nothing.
 */
record AddedFields(Store store) {
  private static final String FILLED = "filled:";
  private static final int BATCH = 500;

  void fill(Collection<EntityMapping> mappings) {
    mappings.stream().collect(Collectors.groupingBy(EntityMapping::kind)).forEach(this::fillKind);
  }

  private void fillKind(String kind, List<EntityMapping> mappings) {
    String namespace = store.settings().namespace();
    Set<String> before = store.catalog().schema(kind).notes();
    Set<String> notes = new HashSet<>(before);
    Map<String, EntityMapping> incomplete = new HashMap<>();
    for (EntityMapping mapping : mappings) {
      String prefix = FILLED + Key.of(kind, mapping.name()).inNamespace(namespace);
      List<String> needed =
          Stream.concat(primitives(mapping), mapping.layout().mirrors().stream().map(Mirror::field))
              .map(field -> prefix + field.property())
              .toList();
      // A field that was removed has to be filled again if it comes back.
      notes.removeIf(note -> note.startsWith(prefix));
      notes.addAll(needed);
      if (!before.containsAll(needed)) {
        incomplete.put(mapping.name(), mapping);
      }
    }
    Scan scan = incomplete.isEmpty() ? null : Scan.kind(namespace, kind);
    while (scan != null) {
      scan = fillBatch(scan, kind, incomplete);
    }
    store.catalog().declare(store.catalog().schema(kind).withNotes(notes));
  }

  /** Fills some entities, and returns the scan of those that remain, or null. */
  private @Nullable Scan fillBatch(Scan scan, String kind, Map<String, EntityMapping> classes) {
    try (Session session = store.begin(Isolation.READ_COMMITTED);
        ReadView view = session.view();
        Rows rows = view.scan(scan)) {
      Scan rest = null;
      for (int count = 1; rest == null && rows.next(); count++) {
        Entity entity = rows.entity();
        EntityMapping mapping =
            classes.get(
                String.valueOf(requireNonNullElse(entity.get(EntityMapping.CLASS_PROPERTY), kind)));
        Entity filled = mapping == null ? entity : filled(mapping, entity);
        if (!filled.equals(entity)) {
          session.update(entity, filled);
        }
        rest = count < BATCH ? null : scan.after(rows.position().clone());
      }
      session.commit();
      return rest;
    } catch (ConflictException changedMeanwhile) {
      return scan;
    }
  }

  private static Entity filled(EntityMapping mapping, Entity entity) {
    Entity.Builder filled = entity.toBuilder();
    primitives(mapping)
        .forEach(
            field -> {
              FieldMapping outer = field.within();
              while (outer != null && !(outer instanceof PluralField)) {
                outer = outer.within();
              }
              if (outer instanceof PluralField plural && plural.size(entity) > 0) {
                filled.set(
                    field.property(),
                    IntStream.range(0, plural.size(entity))
                        .mapToObj(row -> valueIn(field, entity, row))
                        .toList());
              } else if (!field.repeated() && valueIn(field, entity, FieldMapping.NO_ROW) != null) {
                filled.set(field.property(), valueIn(field, entity, FieldMapping.NO_ROW));
              }
            });
    return mapping.layout().mirrored(filled.build());
  }

  private static @Nullable Object valueIn(ValueField field, Entity entity, int row) {
    Object stored = field.storedIn(entity, row);
    return stored != null
            || field.within() instanceof EmbeddedField holder && !holder.isPresent(entity, row)
        ? stored
        : field.reloaded(entity, row);
  }

  private static Stream<ValueField> primitives(EntityMapping mapping) {
    return mapping.layout().columns().stream()
        .filter(
            field ->
                field instanceof ValueField
                    && field.type().isPrimitive()
                    && field.insertable()
                    && !(field.within() instanceof PluralField))
        .map(ValueField.class::cast);
  }
}

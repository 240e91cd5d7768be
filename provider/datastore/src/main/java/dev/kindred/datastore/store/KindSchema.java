package dev.kindred.datastore.store;

import dev.kindred.datastore.Index;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules that every write of a kind obeys, native ones too.
 *
 * @param kind the kind
 * @param locators whether ids are unique across parents, and entities can be found by flat key
 * @param indexes the declared indexes
 * @param unique lists of properties whose values no two entities of a namespace share, by {@link
 *     Values#compare}; an entity with a null among them is exempt. Each is indexed too.
 * @param unindexed properties that get no automatic index
 * @param references the properties that hold references, which are always indexed
 * @param counters the properties whose counters are removed with the entity
 * @param notes what the layers above remember about the kind; the store gives them no meaning
 */
public record KindSchema(
    String kind,
    boolean locators,
    Set<Index> indexes,
    Set<List<String>> unique,
    Set<String> unindexed,
    Set<Reference> references,
    Set<String> counters,
    Set<String> notes) {

  /** Copies the sets, and checks that the indexes are of this kind. */
  public KindSchema {
    indexes = Set.copyOf(indexes);
    unique = Set.copyOf(unique);
    unindexed = Set.copyOf(unindexed);
    references = Set.copyOf(references);
    counters = Set.copyOf(counters);
    notes = Set.copyOf(notes);
    for (Index index : indexes) {
      if (!index.kind().equals(kind)) {
        throw new IllegalArgumentException("The index " + index + " is not of kind " + kind);
      }
    }
  }

  /**
   * A property that holds a key or a list of keys. A key of a kind with locators is flat.
   *
   * @param property the property
   * @param targetKind the kind referred to, or null if it may be any
   * @param enforced whether it acts as a foreign key: the target must exist at commit, in the same
   *     namespace, and cannot be removed while it is referred to
   */
  public record Reference(String property, @Nullable String targetKind, boolean enforced) {}

  /** Returns the schema with no rules. */
  public static KindSchema of(String kind) {
    return new KindSchema(kind, false, Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of());
  }

  /** Returns this schema with locators. */
  public KindSchema withLocators() {
    return new KindSchema(kind, true, indexes, unique, unindexed, references, counters, notes);
  }

  /** Returns this schema with one more index. */
  public KindSchema withIndex(Index index) {
    return new KindSchema(
        kind, locators, plus(indexes, index), unique, unindexed, references, counters, notes);
  }

  /** Returns this schema with one more unique constraint. */
  public KindSchema withUnique(String... properties) {
    return new KindSchema(
        kind,
        locators,
        indexes,
        plus(unique, List.of(properties)),
        unindexed,
        references,
        counters,
        notes);
  }

  /** Returns this schema with one more unindexed property. */
  public KindSchema withUnindexed(String property) {
    return new KindSchema(
        kind, locators, indexes, unique, plus(unindexed, property), references, counters, notes);
  }

  /** Returns this schema with one more {@link Reference}. */
  public KindSchema withReference(String property, @Nullable String targetKind, boolean enforced) {
    Reference reference = new Reference(property, targetKind, enforced);
    return new KindSchema(
        kind, locators, indexes, unique, unindexed, plus(references, reference), counters, notes);
  }

  /** Returns this schema with one more counter property. */
  public KindSchema withCounter(String property) {
    return new KindSchema(
        kind, locators, indexes, unique, unindexed, references, plus(counters, property), notes);
  }

  /** Returns this schema with other notes. */
  public KindSchema withNotes(Set<String> others) {
    return new KindSchema(kind, locators, indexes, unique, unindexed, references, counters, others);
  }

  /** Returns this schema with one more note. */
  public KindSchema withNote(String note) {
    return withNotes(plus(notes, note));
  }

  private static <T> Set<T> plus(Set<T> set, T element) {
    Set<T> larger = new HashSet<>(set);
    larger.add(element);
    return larger;
  }
}

package dev.kindred.datastore;

import dev.kindred.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Maintenance#verify} found in one state of a store.
 *
 * @param entities how many entities it checked, the store's own among them
 * @param indexRows how many index rows it checked
 * @param problemCount how many problems it found
 * @param problems the first {@value #MAX_LISTED} of them
 */
public record Verification(
    long entities, long indexRows, long problemCount, List<Problem> problems) {
  /** The most problems that are listed. */
  public static final int MAX_LISTED = 1000;

  /** Copies the list. */
  public Verification {
    problems = List.copyOf(problems);
  }

  /** The ways in which a store can be wrong. */
  public enum Type {
    /** A file or an entity cannot be read. */
    UNREADABLE,
    /** An entity lacks a row in an index, or in the list of its kind. */
    MISSING_INDEX_ROW,
    /** An index, or the list of a kind, has a row that no entity accounts for. */
    STRAY_INDEX_ROW,
    /** An owned entity cannot be found by its id, or a locator leads nowhere. */
    LOCATOR,
    /** A unique value is not recorded for its holder, or is recorded for none. */
    UNIQUE_VALUE,
    /** An enforced reference leads nowhere. */
    DANGLING_REFERENCE,
    /** The owner of an owned entity does not exist. */
    STRANDED_CHILD,
    /** A counter is malformed or has lost its owner, or a shard is not part of a counter. */
    COUNTER,
    /** An entity has an id that could be given out again. */
    UNRESERVED_ID
  }

  /**
   * One thing that is wrong.
   *
   * @param type its type
   * @param key the entity concerned, or null if that cannot be told
   * @param detail what is wrong with it
   */
  public record Problem(Type type, @Nullable Key key, String detail) {
    @Override
    public String toString() {
      return type + (key == null ? "" : " " + key) + ": " + detail;
    }
  }

  /** Tells whether nothing is wrong. */
  public boolean isClean() {
    return problemCount == 0;
  }

  /** Returns a line of totals, and one line for each listed problem. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append("Entities: ").append(entities).append(", index rows: ").append(indexRows);
    text.append(", problems: ").append(problemCount);
    problems.forEach(problem -> text.append('\n').append(problem));
    return text.toString();
  }
}

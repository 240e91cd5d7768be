package dev.kindred.query.bind;

import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bulk statement does to each entity in the first column of its rows.
 *
 * @param type the class that it names
 * @param assignments what the further columns are the new values of; null for a delete
 * @param versioned whether versions are raised
 */
public record Change(EntityType type, @Nullable List<Assignment> assignments, boolean versioned) {
  /** A basic field, a single relation or a counter that gets a value. */
  public record Assignment(Attribute field, Form form) {}

  /** What the value of an assignment is. */
  public enum Form {
    /** The stored value, or the key that a reference holds. */
    VALUE,
    /** The id of a relation's member. */
    ID,
    /** What to add to a counter. */
    DELTA,
    /** A list of the total that the statement read of a counter, and the one that replaces it. */
    REPLACEMENT
  }
}

package dev.kindred.query.tree;

import org.jspecify.annotations.Nullable;

/**
 * A place in a {@link Row}: for an entity, a position in a list, or a computed value.
 *
 * @param slot the place, which no other variable of the statement has
 * @param kind the kind of the entities; null if they are of every kind, or there are none
 * @param name what plans call it
 * @param optional whether a left join may leave it without a value
 */
public record Variable(int slot, @Nullable String kind, String name, boolean optional) {
  /** Prints a part of this variable. Those of the first need no qualifier. */
  String qualify(String part) {
    return slot == 0 ? part : name + "." + part;
  }

  /** Prints what a step reads into this variable. */
  public String label(Object source) {
    return slot == 0 ? source.toString() : source + " as " + name;
  }
}

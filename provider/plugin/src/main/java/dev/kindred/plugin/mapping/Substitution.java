package dev.kindred.plugin.mapping;

import org.jspecify.annotations.Nullable;

/** Says what takes the place of each entity in the copy of a value. */
public interface Substitution {
  /** Keeps every entity. */
  Substitution NONE = (field, member) -> member;

  /** Returns the stand-in for a member, or null to leave it out. */
  @Nullable Object member(RelationField field, Object member);

  /** Returns the stand-in for a collection that is not loaded. */
  default @Nullable Object unloaded(RelationField field, Object collection) {
    return collection;
  }
}

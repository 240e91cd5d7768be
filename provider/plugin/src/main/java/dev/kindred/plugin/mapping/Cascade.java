package dev.kindred.plugin.mapping;

/** An operation that a relation can pass on to the objects that it holds. */
public enum Cascade {
  PERSIST,
  MERGE,
  REMOVE,
  REFRESH,
  DETACH
}

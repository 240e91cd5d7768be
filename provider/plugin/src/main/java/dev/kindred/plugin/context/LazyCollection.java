package dev.kindred.plugin.context;

/** A collection of related objects that loads on first use, and reports changes to its owner. */
public interface LazyCollection {
  /** Returns the loading state. */
  LazyMembers members();
}

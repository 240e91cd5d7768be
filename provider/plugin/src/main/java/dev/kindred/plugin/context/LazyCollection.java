package dev.kindred.plugin.context;

import dev.kindred.plugin.mapping.Loadable;

/**
 * A collection or map of related objects that loads on first use, and reports changes to its owner.
 */
public interface LazyCollection extends Loadable {
  /** Returns the loading state. */
  LazyMembers members();

  @Override
  default boolean isLoaded() {
    return members().isLoaded();
  }
}

package dev.kindred.plugin.mapping;

/** A collection or map whose contents may not have been read yet. */
public interface Loadable {
  /** Tells whether the contents are there. */
  boolean isLoaded();
}

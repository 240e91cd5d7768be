package dev.kindred.datastore;

/** Operations on a whole store, across its namespaces and for all who have it open in this JVM. */
public interface Maintenance {
  /**
   * Switches the read-only mode, in which commits throw {@link ReadOnlyException} and reads go on.
   * Switching it on waits for the commits under way, and returns when they are on disk. The mode
   * ends when the store closes.
   */
  void setReadOnly(boolean readOnly);

  /** Tells whether the store is in read-only mode. */
  boolean isReadOnly();
}

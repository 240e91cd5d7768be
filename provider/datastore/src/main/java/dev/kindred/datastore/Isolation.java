package dev.kindred.datastore;

/** What a transaction sees, and which concurrent changes make its commit fail. */
public enum Isolation {
  /**
   * Each read sees one committed state. A commit fails if what it writes changed since it was read.
   */
  READ_COMMITTED,
  /** Reads see one snapshot. A commit also fails if a key or range that it read has changed. */
  SERIALIZABLE,
  /**
   * Reads see one snapshot. A commit also fails if any entity changed in a group that it touched.
   */
  ENTITY_GROUP
}

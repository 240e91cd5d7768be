package dev.kindred.datastore;

/** What a pessimistic lock keeps other transactions from doing. */
public enum LockMode {
  /** Writing the entity, and locking it exclusively. */
  SHARED,
  /** Writing the entity, and locking it in any way. */
  EXCLUSIVE
}

package dev.kindred.plugin.context;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.LockException;
import dev.kindred.plugin.mapping.MappingException;
import org.jspecify.annotations.Nullable;

/** A kind of failure, which each API reports with an exception of its own. */
public enum Problem {
  /** The application asked for something that makes no sense in the object's state. */
  MISUSE,
  /** The object is not in the store. */
  NOT_FOUND,
  /** Another object has the same id. */
  EXISTS,
  /** Another transaction changed what this one relied on. */
  CONFLICT,
  /** A lock was not had in time. The transaction can go on. */
  LOCK_TIMEOUT,
  /** A lock cannot be had while the transaction lasts. */
  DEADLOCK,
  /** A stored object refers to one that is not persistent. */
  UNSAVED,
  /** The store refused a write, or failed. */
  STORE,
  /** The classes or the settings are wrong. */
  CONFIGURATION;

  /** Returns the kind of a failure of Kindred's lower layers, or null for any other exception. */
  static @Nullable Problem of(RuntimeException failure) {
    if (failure instanceof ConflictException) {
      return CONFLICT;
    } else if (failure instanceof LockException lock) {
      return lock.isTimeout() ? LOCK_TIMEOUT : DEADLOCK;
    } else if (failure instanceof DuplicateKeyException) {
      return EXISTS;
    } else if (failure instanceof ConfigurationException || failure instanceof MappingException) {
      return CONFIGURATION;
    }
    return failure instanceof DatastoreException ? STORE : null;
  }
}

package dev.kindred.plugin.context;

import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.DatastoreException;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.LockException;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.ReadOnlyException;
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
  /** A read or a commit ran out of time, and nothing was applied. */
  TIMEOUT,
  /** The store takes no writes at present. */
  READ_ONLY,
  /** A commit may or may not have been applied. */
  OUTCOME_UNKNOWN,
  /** The stored data is damaged. */
  DAMAGE,
  /** The store refused a write, or cannot be reached. */
  STORE,
  /** The classes or the settings are wrong. */
  CONFIGURATION;

  /** Returns the kind of a failure of Kindred's lower layers, or null for any other exception. */
  static @Nullable Problem of(RuntimeException failure) {
    if (failure instanceof ConflictException) {
      return CONFLICT;
    } else if (failure instanceof LockException lock) {
      return lock.isTimeout() ? LOCK_TIMEOUT : DEADLOCK;
    } else if (failure instanceof DatastoreTimeoutException) {
      return TIMEOUT;
    } else if (failure instanceof ReadOnlyException) {
      return READ_ONLY;
    } else if (failure instanceof OutcomeUnknownException) {
      return OUTCOME_UNKNOWN;
    } else if (failure instanceof CorruptionException) {
      return DAMAGE;
    } else if (failure instanceof DuplicateKeyException) {
      return EXISTS;
    } else if (failure instanceof ConfigurationException || failure instanceof MappingException) {
      return CONFIGURATION;
    }
    return failure instanceof DatastoreException ? STORE : null;
  }
}

package dev.kindred.datastore;

import dev.kindred.Key;

/** A new entity's key is taken, or its id is, in a kind whose ids are unique. */
public final class DuplicateKeyException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public DuplicateKeyException(String message, Key key) {
    super(message, key, null);
  }
}

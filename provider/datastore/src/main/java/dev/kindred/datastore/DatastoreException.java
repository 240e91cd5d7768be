package dev.kindred.datastore;

import dev.kindred.Key;
import org.jspecify.annotations.Nullable;

/** A failure of the store, which says whether trying again is safe. */
public abstract class DatastoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final @Nullable Key key;

  DatastoreException(String message, @Nullable Key key, @Nullable Throwable cause) {
    super(message, cause);
    this.key = key;
  }

  /** Returns the key concerned, if there is one. */
  public @Nullable Key key() {
    return key;
  }

  /** Tells whether nothing was applied and running the transaction again may succeed. */
  public boolean isRetrySafe() {
    return false;
  }
}

package dev.kindred.datastore;

import dev.kindred.Key;
import org.jspecify.annotations.Nullable;

/** Stored data is damaged. */
public final class CorruptionException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public CorruptionException(String message, @Nullable Key key, @Nullable Throwable cause) {
    super(message, key, cause);
  }
}

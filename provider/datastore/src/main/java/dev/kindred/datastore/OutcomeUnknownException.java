package dev.kindred.datastore;

import org.jspecify.annotations.Nullable;

/** A commit failed in a way that leaves open whether it was applied. */
public final class OutcomeUnknownException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public OutcomeUnknownException(String message, @Nullable Throwable cause) {
    super(message, null, cause);
  }
}

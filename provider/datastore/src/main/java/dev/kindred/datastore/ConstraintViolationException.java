package dev.kindred.datastore;

import dev.kindred.Key;
import org.jspecify.annotations.Nullable;

/** A write would break a unique constraint, a reference, an ownership or a limit. */
public final class ConstraintViolationException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public ConstraintViolationException(String message, @Nullable Key key) {
    super(message, key, null);
  }
}

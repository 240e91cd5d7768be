package dev.kindred.datastore;

import org.jspecify.annotations.Nullable;

/**
 * A valid query could not finish: a value has no result, it needs too much memory, or it was
 * cancelled.
 */
public class QueryFailedException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public QueryFailedException(String message, @Nullable Throwable cause) {
    super(message, null, cause);
  }

  /** A query was cancelled, or its thread was interrupted. */
  public static final class Cancelled extends QueryFailedException {
    private static final long serialVersionUID = 1L;

    /** Makes the exception. */
    public Cancelled(String message) {
      super(message, null);
    }
  }
}

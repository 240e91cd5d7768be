package dev.kindred.datastore;

/** A commit failed in a way that leaves open whether it was applied. */
public final class OutcomeUnknownException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public OutcomeUnknownException(String message, Throwable cause) {
    super(message, null, cause);
  }
}

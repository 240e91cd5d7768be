package dev.kindred.datastore;

/** A wait took longer than allowed. Nothing was applied. */
public final class DatastoreTimeoutException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public DatastoreTimeoutException(String message) {
    super(message, null, null);
  }

  @Override
  public boolean isRetrySafe() {
    return true;
  }
}

package dev.kindred.datastore;

/** The store takes no writes for the time being, but answers reads. Nothing was applied. */
public final class ReadOnlyException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public ReadOnlyException(String message) {
    super(message, null, null);
  }

  @Override
  public boolean isRetrySafe() {
    return true;
  }
}

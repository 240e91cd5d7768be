package dev.kindred.datastore;

import org.jspecify.annotations.Nullable;

/** The store cannot be reached or written at present. Nothing was applied. */
public final class UnavailableException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public UnavailableException(String message, @Nullable Throwable cause) {
    super(message, null, cause);
  }

  @Override
  public boolean isRetrySafe() {
    return true;
  }
}

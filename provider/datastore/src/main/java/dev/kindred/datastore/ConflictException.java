package dev.kindred.datastore;

import dev.kindred.Key;
import org.jspecify.annotations.Nullable;

/** A concurrent commit changed what this transaction relied on. Nothing was applied. */
public final class ConflictException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public ConflictException(String message, @Nullable Key key) {
    super(message, key, null);
  }

  @Override
  public boolean isRetrySafe() {
    return true;
  }
}

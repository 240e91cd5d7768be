package dev.kindred.datastore;

import dev.kindred.Key;

/** A lock could not be had. Nothing was applied. */
public final class LockException extends DatastoreException {
  private static final long serialVersionUID = 1L;

  private final boolean timeout;

  /** Makes the exception. */
  public LockException(String message, Key key, boolean timeout) {
    super(message, key, null);
    this.timeout = timeout;
  }

  /**
   * Tells whether only the wait ran out. After a deadlock the transaction has to end, so that
   * others can go on.
   */
  public boolean isTimeout() {
    return timeout;
  }

  @Override
  public boolean isRetrySafe() {
    return true;
  }
}

package dev.kindred.datastore;

import dev.kindred.Key;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A failure of the store, which says whether trying again is safe. */
public abstract class DatastoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int DEEPEST_CAUSE = 100;

  private final @Nullable Key key;

  DatastoreException(String message, @Nullable Key key, @Nullable Throwable cause) {
    super(message, cause);
    this.key = key;
  }

  /**
   * Returns the store's failure behind an exception of JPA, JDO or Spring, or null if there is
   * none.
   */
  public static @Nullable DatastoreException causing(Throwable failure) {
    // Causes may form a ring.
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .filter(DatastoreException.class::isInstance)
        .map(DatastoreException.class::cast)
        .findFirst()
        .orElse(null);
  }

  /** Tells whether an exception comes of a failure of the store that is safe to retry. */
  public static boolean isPassing(Throwable failure) {
    DatastoreException cause = causing(failure);
    return cause != null && cause.isRetrySafe();
  }

  /** Returns the key concerned, if there is one. */
  public @Nullable Key key() {
    return key;
  }

  /** Tells whether nothing was applied and running the transaction again may succeed. */
  public boolean isRetrySafe() {
    return false;
  }
}

package dev.kindred.jpa;

import dev.kindred.datastore.store.Session;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.Timeout;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JPA's lock timeout, with the two negative values that Hibernate's users know. */
final class LockWaits {
  private static final String NAME = PersistenceConfiguration.LOCK_TIMEOUT;
  private static final String FORMER_NAME = "javax.persistence.lock.timeout";
  private static final long FOREVER = -1;
  private static final long SKIP_LOCKED = -2;

  private LockWaits() {}

  /** Returns the timeout among some hints or properties, in milliseconds, or null. */
  static @Nullable Long in(Map<String, ?> settings) {
    Object given = settings.containsKey(NAME) ? settings.get(NAME) : settings.get(FORMER_NAME);
    if (given == null) {
      return null;
    }
    String text =
        String.valueOf(given instanceof Timeout timeout ? timeout.milliseconds() : given).strip();
    if (!text.matches("\\d{1,18}|-[12]")) {
      throw new IllegalArgumentException(
          NAME
              + " must be a number of milliseconds, -1 to wait without end, or -2 to skip what is locked, not "
              + given);
    }
    return Long.valueOf(text);
  }

  static boolean skipsLocked(@Nullable Long millis) {
    return millis != null && millis == SKIP_LOCKED;
  }

  static Duration duration(@Nullable Long millis) {
    return millis == null
        ? Session.LOCK_TIMEOUT
        : Duration.ofMillis(millis == FOREVER ? Long.MAX_VALUE : Math.max(0, millis));
  }
}

package dev.kindred.jpa;

import dev.kindred.plugin.context.Failures;
import dev.kindred.plugin.context.Problem;
import jakarta.persistence.EntityExistsException;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PessimisticLockException;
import jakarta.persistence.QueryTimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes JPA's exceptions. */
enum JpaFailures implements Failures {
  INSTANCE;

  /** Returns the error for a part of the API that Kindred does not have. */
  static PersistenceException unsupported(String feature, String remedy) {
    return new PersistenceException("Kindred does not support " + feature + ". " + remedy + ".");
  }

  @Override
  public RuntimeException create(
      Problem problem, String message, @Nullable Throwable cause, @Nullable Object instance) {
    return switch (problem) {
      case NOT_FOUND -> new EntityNotFoundException(message);
      case EXISTS -> new EntityExistsException(message, cause);
      case CONFLICT -> new OptimisticLockException(message, cause, instance);
      case LOCK_TIMEOUT -> new LockTimeoutException(message, cause, instance);
      case DEADLOCK -> new PessimisticLockException(message, cause, instance);
      case UNSAVED -> new IllegalStateException(message, cause);
      case TIMEOUT -> new QueryTimeoutException(message, cause);
      case MISUSE, STORE, READ_ONLY, OUTCOME_UNKNOWN, DAMAGE, CONFIGURATION ->
          new PersistenceException(message, cause);
    };
  }
}

package dev.kindred.jdo;

import dev.kindred.plugin.context.Failures;
import dev.kindred.plugin.context.Problem;
import java.util.List;
import java.util.stream.Stream;
import javax.jdo.JDODataStoreException;
import javax.jdo.JDOException;
import javax.jdo.JDOFatalDataStoreException;
import javax.jdo.JDOFatalException;
import javax.jdo.JDOFatalUserException;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.JDOReadOnlyException;
import javax.jdo.JDOUserException;
import org.jspecify.annotations.Nullable;

/** Makes JDO's exceptions. */
public enum JdoFailures implements Failures {
  INSTANCE;

  @Override
  public RuntimeException withFurtherConflicts(
      RuntimeException first, List<RuntimeException> further) {
    return new JDOOptimisticVerificationException(
        first.getMessage(),
        Stream.concat(Stream.of(first), further.stream())
            .map(Throwable::getCause)
            .toArray(Throwable[]::new),
        ((JDOException) first).getFailedObject());
  }

  @Override
  public RuntimeException create(
      Problem problem, String message, @Nullable Throwable cause, @Nullable Object instance) {
    Throwable[] nested = cause == null ? new Throwable[0] : new Throwable[] {cause};
    return switch (problem) {
      case MISUSE, UNSAVED -> new JDOUserException(message, nested, instance);
      case NOT_FOUND -> new JDOObjectNotFoundException(message, nested, instance);
      case EXISTS ->
          cause == null
              ? new JDOUserException(message, instance)
              : new JDODataStoreException(message, nested, instance);
      // The specification asks for one nested exception per object that failed.
      case CONFLICT ->
          new JDOOptimisticVerificationException(
              message,
              new Throwable[] {new JDOOptimisticVerificationException(message, nested, instance)},
              instance);
      case STORE, TIMEOUT, LOCK_TIMEOUT, DEADLOCK ->
          new JDODataStoreException(message, nested, instance);
      case READ_ONLY -> new JDOReadOnlyException(message, nested);
      case DAMAGE -> new JDOFatalDataStoreException(message, nested, instance);
      // Its subclass for the datastore would promise that the transaction was rolled back.
      case OUTCOME_UNKNOWN -> new JDOFatalException(message, nested, instance);
      case CONFIGURATION -> new JDOFatalUserException(message, nested, instance);
    };
  }
}

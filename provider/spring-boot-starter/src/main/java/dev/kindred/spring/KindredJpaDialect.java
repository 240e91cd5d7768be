package dev.kindred.spring;

import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.LockException;
import dev.kindred.datastore.OutcomeUnknownException;
import dev.kindred.datastore.ReadOnlyException;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.jpa.KindredTransaction;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.RollbackException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.orm.jpa.DefaultJpaDialect;
import org.springframework.transaction.TransactionDefinition;

/** Applies the attributes of Spring's transactions, and translates Kindred's failures. */
public final class KindredJpaDialect extends DefaultJpaDialect {
  private static final long serialVersionUID = 1L;

  private transient volatile @Nullable Consumer<DataAccessException> observer;

  /** Makes a dialect. */
  public KindredJpaDialect() {}

  @Override
  public @Nullable Object beginTransaction(
      EntityManager manager, TransactionDefinition definition) {
    KindredTransaction transaction = manager.unwrap(KindredTransaction.class);
    int timeout = definition.getTimeout();
    // Always set, since under open-in-view one manager runs several transactions.
    transaction.setTimeout(timeout == TransactionDefinition.TIMEOUT_DEFAULT ? null : timeout);
    transaction.setIsolation(isolationFor(definition.getIsolationLevel()));
    transaction.setReadOnly(definition.isReadOnly());
    transaction.begin();
    return null;
  }

  @Override
  public @Nullable DataAccessException translateExceptionIfPossible(RuntimeException failure) {
    DataAccessException translated = translate(failure);
    Consumer<DataAccessException> told = observer;
    if (translated != null && told != null) {
      told.accept(translated);
    }
    return translated;
  }

  void observeFailures(Consumer<DataAccessException> failures) {
    observer = failures;
  }

  private @Nullable DataAccessException translate(RuntimeException failure) {
    if (failure instanceof RollbackException
        && failure.getCause() instanceof RuntimeException why) {
      return translate(why);
    }
    Throwable cause = failure instanceof PersistenceException ? failure.getCause() : failure;
    String message = String.valueOf(failure.getMessage());
    if (cause instanceof DuplicateKeyException) {
      return new org.springframework.dao.DuplicateKeyException(message, failure);
    } else if (cause instanceof ConstraintViolationException) {
      return new DataIntegrityViolationException(message, failure);
    } else if (cause instanceof UnavailableException || cause instanceof ReadOnlyException) {
      return new TransientDataAccessResourceException(message, failure);
    } else if (cause instanceof OutcomeUnknownException || cause instanceof CorruptionException) {
      return new DataAccessResourceFailureException(message, failure);
    } else if (failure instanceof ConflictException) {
      return new OptimisticLockingFailureException(message, failure);
    } else if (failure instanceof LockException lock) {
      return lock.isTimeout()
          ? new CannotAcquireLockException(message, failure)
          : new PessimisticLockingFailureException(message, failure);
    } else if (failure instanceof DatastoreTimeoutException) {
      return new org.springframework.dao.QueryTimeoutException(message, failure);
    }
    return super.translateExceptionIfPossible(failure);
  }

  /** Each of SQL's levels gets the weakest of Kindred's that is at least as strict. */
  private static @Nullable Isolation isolationFor(int level) {
    return switch (level) {
      case TransactionDefinition.ISOLATION_DEFAULT -> null;
      case TransactionDefinition.ISOLATION_READ_UNCOMMITTED,
          TransactionDefinition.ISOLATION_READ_COMMITTED ->
          Isolation.READ_COMMITTED;
      default -> Isolation.SERIALIZABLE;
    };
  }
}

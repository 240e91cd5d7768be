package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.JdoDriver;
import dev.kindred.benchmark.model.Votes;
import dev.kindred.datastore.ConflictException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Transaction;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PessimisticLockException;
import java.util.function.LongSupplier;
import javax.jdo.JDOOptimisticVerificationException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * One way to raise a counter that all threads share.
 *
 * @param increment one transaction, in a new manager, that adds 1
 * @param total reads the stored total
 */
record HotCounter(String title, Runnable increment, LongSupplier total) {
  /** Finds an object and changes its field. */
  static HotCounter field(String title, EntityManagerFactory factory, Votes first) {
    Class<? extends Votes> type = first.getClass();
    return new HotCounter(
        title,
        () -> factory.runInTransaction(manager -> manager.find(type, 0L).vote()),
        stored(factory, first));
  }

  /** Runs an update statement. */
  static HotCounter statement(String title, EntityManagerFactory factory, Votes first) {
    String update =
        "update %s t set t.votes = t.votes + 1 where t.id = :id"
            .formatted(first.getClass().getSimpleName());
    return new HotCounter(
        title,
        () ->
            factory.runInTransaction(
                manager -> manager.createQuery(update).setParameter("id", 0L).executeUpdate()),
        stored(factory, first));
  }

  /** Stores the object unless an earlier way has, and returns the reader of its total. */
  private static LongSupplier stored(EntityManagerFactory factory, Votes first) {
    Class<? extends Votes> type = first.getClass();
    factory.runInTransaction(
        manager -> {
          if (manager.find(type, 0L) == null) {
            manager.persist(first);
          }
        });
    String select = "select t.votes from %s t".formatted(type.getSimpleName());
    return () ->
        factory.callInTransaction(
            manager -> manager.createQuery(select, Long.class).getSingleResult());
  }

  /** Finds an object through JDO, and changes its field. */
  static HotCounter field(String title, PersistenceManagerFactory factory, Votes first) {
    Class<? extends Votes> type = first.getClass();
    JdoDriver driver = new JdoDriver(factory);
    driver.write(manager -> manager.makePersistent(first));
    return new HotCounter(
        title,
        () -> driver.write(manager -> manager.getObjectById(type, 0L).vote()),
        () -> {
          try (PersistenceManager manager = factory.getPersistenceManager()) {
            return manager.getObjectById(type, 0L).total();
          }
        });
  }

  /** Adds to a named counter, without the retries that would hide a conflict. */
  static HotCounter named(String title, Datastore datastore) {
    return new HotCounter(
        title,
        () -> {
          try (Transaction transaction = datastore.begin()) {
            transaction.counter("votes").add(1);
            transaction.commit();
          }
        },
        () -> datastore.counter("votes").get());
  }

  /** Runs one transaction, and tells whether it committed rather than conflicted. */
  boolean tryIncrement() {
    try {
      increment.run();
      return true;
    } catch (RuntimeException e) {
      if (isConflict(e) || isConflict(e.getCause())) {
        return false;
      }
      throw e;
    }
  }

  private static boolean isConflict(@Nullable Throwable failure) {
    return failure instanceof OptimisticLockException
        || failure instanceof PessimisticLockException
        || failure instanceof LockTimeoutException
        || failure instanceof JDOOptimisticVerificationException
        || failure instanceof ConflictException;
  }
}

package dev.kindred.jdo;

import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Transactor;
import dev.kindred.plugin.context.UnitOfWork;
import java.util.function.Function;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.Transaction;
import org.jspecify.annotations.Nullable;

/** Runs work in a new manager and transaction of a factory. */
public record JdoTransactor(PersistenceManagerFactory factory)
    implements Transactor<PersistenceManager> {
  @Override
  public <T extends @Nullable Object> T once(
      @Nullable Isolation isolation, Function<PersistenceManager, T> work, Runnable applied) {
    PersistenceManager manager = factory.getPersistenceManager();
    UnitOfWork unit = JdoContexts.unitOfWork(manager);
    try (manager) {
      Transaction transaction = manager.currentTransaction();
      JdoContexts.setNextIsolation(manager, isolation);
      transaction.begin();
      try {
        T result = work.apply(manager);
        transaction.commit();
        return result;
      } finally {
        if (!manager.isClosed() && transaction.isActive()) {
          transaction.rollback();
        }
      }
    } finally {
      if (unit.takeMayHaveCommitted()) {
        applied.run();
      }
    }
  }
}

package dev.kindred.plugin.query;

import dev.kindred.datastore.Entity;
import dev.kindred.datastore.LockException;
import dev.kindred.datastore.LockMode;
import dev.kindred.plugin.context.UnitOfWork;
import java.time.Duration;
import java.util.List;

/**
 * The pessimistic lock that a query takes on its results.
 *
 * @param skipsLocked whether it leaves out the results that it would have to wait for
 */
public record RowLock(LockMode mode, Duration timeout, boolean skipsLocked) {
  /**
   * Tells whether a row counts. A row that would be skipped if it were locked is locked at once.
   */
  boolean admits(UnitOfWork work, List<Entity> entities) {
    try {
      if (skipsLocked) {
        work.session().lock(entities.stream().map(Entity::key).toList(), mode, Duration.ZERO);
      }
      return true;
    } catch (LockException heldByAnother) {
      return false;
    }
  }
}

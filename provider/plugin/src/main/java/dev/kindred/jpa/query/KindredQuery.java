package dev.kindred.jpa.query;

import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.jpa.KindredEntityManager;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.query.QueryRun;
import dev.kindred.plugin.query.ResultForm;
import dev.kindred.query.exec.Window;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.NoResultException;
import jakarta.persistence.NonUniqueResultException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.QueryTimeoutException;
import jakarta.persistence.TransactionRequiredException;
import jakarta.persistence.TypedQuery;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A JPQL query of one {@code EntityManager}. */
public final class KindredQuery<X> extends HintedQuery<X> {
  /** The query's own flush mode, or null for the manager's. */
  @Nullable FlushModeType flushMode;

  private final String jpql;
  private final ResultForm form;
  private LockModeType lockMode = LockModeType.NONE;
  private int firstResult;
  private int maxResults = Integer.MAX_VALUE;
  private @Nullable QueryRun lastRun;

  KindredQuery(KindredEntityManager manager, String jpql, ResultForm form) {
    super(manager, form.query().parameters());
    this.jpql = jpql;
    this.form = form;
  }

  /** Returns the plan of the last run, with its counts, or else that of the next. */
  public QueryPlan explain() {
    return lastRun != null ? lastRun.plan() : form.query().explain(valuesIfBound(), page());
  }

  @Override
  TypedQuery<X> changed() {
    manager.unitOfWork();
    lastRun = null;
    return this;
  }

  private Window page() {
    return Window.of(firstResult, maxResults == Integer.MAX_VALUE ? Long.MAX_VALUE : maxResults);
  }

  private QueryRun start(Window page, boolean streaming) {
    UnitOfWork work = manager.unitOfWork();
    @Nullable Object[] values = values();
    if (lockMode != LockModeType.NONE && !manager.getTransaction().isActive()) {
      throw new TransactionRequiredException(
          "A query with the lock mode " + lockMode + " needs a transaction.");
    }
    try {
      if (getFlushMode() == FlushModeType.AUTO) {
        work.flush();
      }
      lastRun = new QueryRun(work, form, values, page, timeout(), streaming);
      return lastRun;
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  /** A timeout ends the query alone; any other failure dooms the transaction. */
  private RuntimeException failed(RuntimeException failure) {
    return failure instanceof DatastoreTimeoutException
        ? new QueryTimeoutException(failure.getMessage(), failure, this)
        : manager.failed(failure);
  }

  private List<X> list(Window page) {
    return read(start(page, false), QueryRun::toList);
  }

  @SuppressWarnings("unchecked") // The result class was checked when the query was made.
  private List<X> read(
      QueryRun run, BiFunction<QueryRun, UnitOfWork, List<@Nullable Object>> part) {
    try {
      List<@Nullable Object> results = part.apply(run, manager.unitOfWork());
      if (lockMode != LockModeType.NONE) {
        results.forEach(this::lock);
      }
      return (List<X>) results;
    } catch (RuntimeException e) {
      run.close();
      throw failed(e);
    }
  }

  private void lock(@Nullable Object result) {
    boolean locked = false;
    for (Object value :
        form.asArrays() ? (Object[]) Objects.requireNonNull(result) : new Object[] {result}) {
      if (value != null && manager.unitOfWork().managed(value) != null) {
        manager.lock(value, lockMode);
        locked = true;
      }
    }
    if (!locked) {
      throw new PersistenceException(
          "Only entities can be locked. Select the entity, or remove the lock mode: " + jpql);
    }
  }

  @Override
  public List<X> getResultList() {
    return list(page());
  }

  @Override
  public Stream<X> getResultStream() {
    QueryRun run = start(page(), true);
    Spliterator<X> results =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super X> action) {
            List<X> next = read(run, QueryRun::next);
            next.forEach(action);
            return !next.isEmpty();
          }

          /** A manager serves one thread, so a parallel stream must not read in another. */
          @Override
          public @Nullable Spliterator<X> trySplit() {
            return null;
          }
        };
    return StreamSupport.stream(results, false).onClose(run::close);
  }

  @Override
  public X getSingleResult() {
    List<X> results = atMostOne();
    if (results.isEmpty()) {
      throw new NoResultException("The query has no result: " + jpql);
    }
    return results.get(0);
  }

  @Override
  public @Nullable X getSingleResultOrNull() {
    List<X> results = atMostOne();
    return results.isEmpty() ? null : results.get(0);
  }

  private List<X> atMostOne() {
    List<X> results = list(page().narrow(0, 2));
    if (results.size() > 1) {
      throw new NonUniqueResultException("The query has more than one result: " + jpql);
    }
    return results;
  }

  @Override
  public int executeUpdate() {
    throw new IllegalStateException("A SELECT cannot be run as an update: " + jpql);
  }

  @Override
  public TypedQuery<X> setFirstResult(int first) {
    firstResult = notNegative(first, "The first result");
    return changed();
  }

  @Override
  public int getFirstResult() {
    return firstResult;
  }

  @Override
  public TypedQuery<X> setMaxResults(int most) {
    maxResults = notNegative(most, "The most results");
    return changed();
  }

  @Override
  public int getMaxResults() {
    return maxResults;
  }

  private static int notNegative(int value, String what) {
    if (value < 0) {
      throw new IllegalArgumentException(what + " must not be negative: " + value);
    }
    return value;
  }

  @Override
  public TypedQuery<X> setFlushMode(@Nullable FlushModeType mode) {
    flushMode = mode;
    return changed();
  }

  @Override
  public FlushModeType getFlushMode() {
    return flushMode != null ? flushMode : manager.getFlushMode();
  }

  @Override
  public TypedQuery<X> setLockMode(LockModeType mode) {
    lockMode = Objects.requireNonNull(mode, "mode");
    return changed();
  }

  @Override
  public LockModeType getLockMode() {
    return lockMode;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    if (!type.isInstance(this)) {
      throw new PersistenceException("Kindred's query is not a " + type.getName() + ".");
    }
    return type.cast(this);
  }

  /** Returns the statement. */
  @Override
  public String toString() {
    return jpql;
  }
}

package dev.kindred.jpa.query;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.DatastoreTimeoutException;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.jpa.KindredEntityManager;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.query.BulkChange;
import dev.kindred.plugin.query.Invocation;
import dev.kindred.plugin.query.QueryRun;
import dev.kindred.plugin.query.RowLock;
import dev.kindred.query.bind.BoundQuery;
import dev.kindred.query.exec.Request;
import dev.kindred.query.exec.Window;
import dev.kindred.query.plan.Arrangement;
import dev.kindred.query.result.Output;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.NoResultException;
import jakarta.persistence.NonUniqueResultException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.QueryTimeoutException;
import jakarta.persistence.TransactionRequiredException;
import jakarta.persistence.TypedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A JPQL or Criteria query of one {@code EntityManager}. */
public final class KindredQuery<X> extends HintedQuery<X> {
  /** The query's own flush mode, or null for the manager's. */
  @Nullable FlushModeType flushMode;

  LockModeType lockMode = LockModeType.NONE;

  private final String statement;
  private BoundQuery bound;
  private Output output;
  private int firstResult;
  private int maxResults = Integer.MAX_VALUE;
  private @Nullable QueryRun lastRun;
  private @Nullable QueryPlan lastUpdate;

  KindredQuery(KindredEntityManager manager, CompiledQuery compiled) {
    this(manager, compiled, compiled.query().bound(false));
  }

  private KindredQuery(KindredEntityManager manager, CompiledQuery compiled, BoundQuery bound) {
    super(manager, compiled, bound);
    this.statement = compiled.description();
    this.bound = bound;
    this.output = compiled.form().apply(bound);
  }

  /** Returns the plan of the last run, with its counts, or else that of the next. */
  public QueryPlan explain() {
    if (lastRun != null || lastUpdate != null) {
      return lastRun != null ? lastRun.plan() : requireNonNull(lastUpdate);
    }
    return valuesIfBound() == null
        ? options.bind(compiled.query()).explain(null, page(), Arrangement.BY_ID)
        : invocation().explain(manager.unitOfWork());
  }

  /** Returns the place after the last result that the last run gave. */
  public Cursor cursor() {
    if (lastRun == null) {
      throw new IllegalStateException("The query has no cursor before it is run: " + statement);
    }
    return lastRun.cursor();
  }

  @Override
  TypedQuery<X> changed() {
    lastUpdate = null;
    requireOpen(true);
    lastRun = null;
    return this;
  }

  private Window page() {
    return Window.of(firstResult, maxResults == Integer.MAX_VALUE ? Long.MAX_VALUE : maxResults);
  }

  private Invocation invocation() {
    BoundQuery current = options.bind(compiled.query());
    if (current != bound) {
      output = compiled.form().apply(current);
      bound = current;
    }
    return new Invocation(bound, values(), page(), options, timeout(), Request.NEVER_CANCELLED);
  }

  private QueryRun start(boolean gathered) {
    UnitOfWork work = manager.unitOfWork();
    requireSelect("has no results; call executeUpdate");
    values();
    if (lockMode != LockModeType.NONE) {
      requireTransaction("A query with the lock mode " + lockMode);
      if (bound.entityOutputs().isEmpty() && manager.rowLock(lockMode, getHints()) == null) {
        throw manager.failed(
            new PersistenceException(
                "Only entities can be locked. Select the entity, or remove the lock mode: "
                    + statement));
      }
    }
    try {
      if (getFlushMode() == FlushModeType.AUTO) {
        work.flush();
      }
      Invocation call = invocation();
      lastRun = new QueryRun(work, call, output, gathered);
      return lastRun;
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  private void requireSelect(String otherwise) {
    if (bound.change() != null) {
      throw new IllegalStateException("An UPDATE or a DELETE " + otherwise + ": " + statement);
    }
  }

  private void requireLockable() {
    requireSelect("has no lock mode");
    if (isNative()) {
      throw new IllegalStateException(
          "A native query has no lock mode; write it in JPQL: " + statement);
    }
  }

  private void requireTransaction(String what) {
    if (!manager.isJoinedToTransaction()) {
      throw new TransactionRequiredException(what + " needs a transaction.");
    }
  }

  /** A timeout ends the query alone; any other failure dooms the transaction. */
  private RuntimeException failed(RuntimeException failure) {
    return manager.failed(
        failure instanceof DatastoreTimeoutException
            ? new QueryTimeoutException(failure.getMessage(), failure, this)
            : failure);
  }

  private List<X> list(int most) {
    RowLock lock = lockMode == LockModeType.NONE ? null : manager.rowLock(lockMode, getHints());
    UnitOfWork work = manager.unitOfWork();
    boolean gathered = most == Integer.MAX_VALUE;
    return lock != null
        ? read(start(gathered), (run, made) -> run.toLockedList(work, most, made, lock))
        : work.session()
            .inOneState(() -> read(start(gathered), (run, made) -> run.toList(work, most, made)));
  }

  @SuppressWarnings("unchecked") // The result class was checked when the query was made.
  private List<X> read(
      QueryRun run, BiFunction<QueryRun, Consumer<Object>, List<@Nullable Object>> part) {
    try {
      if (graph == null && lockMode == LockModeType.NONE) {
        return (List<X>) part.apply(run, object -> {});
      }
      List<Object> objects = new ArrayList<>();
      Supplier<List<@Nullable Object>> reading = () -> part.apply(run, objects::add);
      List<X> results =
          (List<X>)
              (graph == null
                  ? reading.get()
                  : graph.around(manager.unitOfWork(), reading, objects));
      if (lockMode != LockModeType.NONE) {
        manager.lockAll(objects, lockMode, getHints());
      }
      return results;
    } catch (RuntimeException e) {
      run.close();
      throw failed(e);
    }
  }

  @Override
  public List<X> getResultList() {
    return list(Integer.MAX_VALUE);
  }

  @Override
  public Stream<X> getResultStream() {
    if (lockMode != LockModeType.NONE && manager.rowLock(lockMode, getHints()) != null) {
      return getResultList().stream();
    }
    QueryRun run = start(false);
    Spliterator<X> results =
        new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super X> action) {
            List<X> next = read(run, (rows, made) -> rows.next(manager.unitOfWork(), made));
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
      throw new NoResultException("The query has no result: " + statement);
    }
    return results.get(0);
  }

  @Override
  public @Nullable X getSingleResultOrNull() {
    List<X> results = atMostOne();
    return results.isEmpty() ? null : results.get(0);
  }

  private List<X> atMostOne() {
    List<X> results = list(2);
    if (results.size() > 1) {
      throw new NonUniqueResultException("The query has more than one result: " + statement);
    }
    return results;
  }

  @Override
  public int executeUpdate() {
    UnitOfWork work = manager.unitOfWork();
    if (bound.change() == null) {
      throw new IllegalStateException("A SELECT cannot be run as an update: " + statement);
    } else if (page().isLimited()) {
      throw new IllegalStateException(
          "An UPDATE or a DELETE has no first or most results; put the limit in a subquery: "
              + statement);
    }
    values();
    requireTransaction("An UPDATE or a DELETE");
    try {
      // Whatever the flush mode, since a later flush would undo or contradict the statement.
      work.flush();
      BulkChange change = new BulkChange(work, invocation());
      lastUpdate = change.plan();
      return change.apply();
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public TypedQuery<X> setFirstResult(int first) {
    firstResult = notNegative(first, "The first result");
    return changed();
  }

  @Override
  public int getFirstResult() {
    requireOpen(true);
    return firstResult;
  }

  @Override
  public TypedQuery<X> setMaxResults(int most) {
    maxResults = notNegative(most, "The most results");
    return changed();
  }

  @Override
  public int getMaxResults() {
    requireOpen(true);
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
    requireLockable();
    lockMode = Objects.requireNonNull(mode, "mode");
    return changed();
  }

  @Override
  public LockModeType getLockMode() {
    requireOpen(false);
    requireLockable();
    return lockMode;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    if (!type.isInstance(this)) {
      throw new PersistenceException("Kindred's query is not a " + type.getName() + ".");
    }
    return type.cast(this);
  }

  /** Tells whether the statement is GQL. */
  public boolean isNative() {
    return compiled.gql();
  }

  /** Returns the statement. */
  @Override
  public String toString() {
    return statement;
  }
}

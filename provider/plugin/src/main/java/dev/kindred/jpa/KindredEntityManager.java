package dev.kindred.jpa;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.LockMode;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.Merger;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.query.RowLock;
import jakarta.persistence.CacheRetrieveMode;
import jakarta.persistence.CacheStoreMode;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.QueryTimeoutException;
import jakarta.persistence.SynchronizationType;
import jakarta.persistence.TransactionRequiredException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An application-managed {@code EntityManager}, with an extended persistence context. */
public final class KindredEntityManager
    implements EntityManagerOverloads,
        EntityManagerGraphs,
        EntityManagerQueries,
        EntityManagerRefusals {
  private static final String RETRIEVE_MODE = "jakarta.persistence.cache.retrieveMode";
  private static final String STORE_MODE = "jakarta.persistence.cache.storeMode";

  private final KindredEntityManagerFactory factory;
  private final KindredTransaction transaction = new KindredTransaction(this);
  private final Map<String, Object> properties = new HashMap<>();
  private final @Nullable JtaMembership jta;
  private @Nullable JpaContext context;
  private FlushModeType flushMode = FlushModeType.AUTO;
  private boolean closed;

  KindredEntityManager(
      KindredEntityManagerFactory factory,
      JpaContext context,
      SynchronizationType synchronization) {
    this.factory = factory;
    this.context = context;
    this.jta =
        factory.jta == null || context.keepsGivenIds()
            ? null
            : new JtaMembership(factory.jta, factory, transaction, synchronization);
  }

  /**
   * Returns the manager's objects and its session on the store. They go to another manager once
   * this one has closed, so do not keep them.
   *
   * @throws IllegalStateException if the manager is closed
   */
  public UnitOfWork unitOfWork() {
    return context().unitOfWork();
  }

  /**
   * Returns JPA's exception for a failure, after marking the transaction for rollback if JPA says
   * so.
   */
  public RuntimeException failed(RuntimeException failure) {
    RuntimeException translated = JpaFailures.INSTANCE.translate(failure);
    boolean survivable =
        translated instanceof LockTimeoutException || translated instanceof QueryTimeoutException;
    if (transaction.isActive() && (!survivable || transaction.getRollbackOnly())) {
      transaction.setRollbackOnly();
      if (jta != null) {
        jta.markForRollback();
      }
    }
    return translated;
  }

  /** Returns the lock that a mode takes in the store, or null if the mode is not pessimistic. */
  public @Nullable RowLock rowLock(LockModeType mode, Map<String, Object> hints) {
    if (!mode.name().startsWith("PESSIMISTIC")) {
      return null;
    }
    Long hinted = LockWaits.in(hints);
    Long millis = hinted != null ? hinted : lockMillis();
    return new RowLock(
        mode == LockModeType.PESSIMISTIC_READ ? LockMode.SHARED : LockMode.EXCLUSIVE,
        transaction.within(LockWaits.duration(millis)),
        LockWaits.skipsLocked(millis));
  }

  /** Locks the results of a query together. */
  public void lockAll(List<?> entities, LockModeType mode, Map<String, Object> hints) {
    new Retrieval(this).lock(entities, ReadOptions.of(mode, hints));
  }

  Duration lockTimeout() {
    return transaction.within(LockWaits.duration(lockMillis()));
  }

  private @Nullable Long lockMillis() {
    Long own = LockWaits.in(properties);
    return own != null ? own : factory.lockMillis;
  }

  @Override
  public void persist(Object entity) {
    write(work -> work.cascades().persist(checked(entity)));
  }

  @Override
  @SuppressWarnings("unchecked") // The managed copy has the class of its original.
  public <T> T merge(T entity) {
    return (T) write(work -> new Merger(work).merge(checked(entity)));
  }

  @Override
  public void remove(Object entity) {
    write(
        work -> {
          ManagedObject object = work.managed(checked(entity));
          if (object != null) {
            work.cascades().remove(object);
          } else if (isStored(work, entity)) {
            throw new IllegalArgumentException(
                referenceOf(entity)
                    + " is detached. Find or merge it, and remove the managed object.");
          } else {
            work.cascades().removeMembers(entity);
          }
          return entity;
        });
  }

  @Override
  public <T> T getReference(Class<T> type, Object id) {
    return type.cast(
        run(
            work ->
                work.loader()
                    .reference(work.mappingOf(type), referenceFor(work.mappingOf(type), id))
                    .instance()));
  }

  @Override
  @SuppressWarnings("unchecked") // The managed object has the class of the given one.
  public <T> T getReference(T entity) {
    Key reference = referenceOf(checked(entity));
    if (reference == null) {
      throw failed(
          new IllegalArgumentException(
              "The " + entity.getClass().getName() + " is new, so nothing can refer to it."));
    }
    return (T) getReference(entity.getClass(), reference);
  }

  @Override
  public void flush() {
    requireTransaction();
    try {
      context().flush();
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  @Override
  public LockModeType getLockMode(Object entity) {
    requireTransaction();
    return requireManaged(entity).lockMode();
  }

  @Override
  public void detach(Object entity) {
    UnitOfWork work = unitOfWork();
    ManagedObject root = work.managed(checked(entity));
    for (ManagedObject object :
        root == null ? Set.<ManagedObject>of() : work.cascades().closure(root, Cascade.DETACH)) {
      work.forget(object);
      ((JpaObject) object).detach(false);
    }
  }

  @Override
  public void clear() {
    context().clear();
  }

  @Override
  public boolean contains(Object entity) {
    ManagedObject object = unitOfWork().managed(checked(entity));
    return object != null && !object.isRemoved();
  }

  @Override
  public void setFlushMode(FlushModeType mode) {
    requireOpen();
    flushMode = mode;
  }

  @Override
  public FlushModeType getFlushMode() {
    requireOpen();
    return flushMode;
  }

  @Override
  public void setCacheRetrieveMode(CacheRetrieveMode mode) {
    setProperty(RETRIEVE_MODE, mode);
  }

  @Override
  public void setCacheStoreMode(CacheStoreMode mode) {
    setProperty(STORE_MODE, mode);
  }

  @Override
  public CacheRetrieveMode getCacheRetrieveMode() {
    return mode(RETRIEVE_MODE, CacheRetrieveMode.USE);
  }

  @Override
  public CacheStoreMode getCacheStoreMode() {
    return mode(STORE_MODE, CacheStoreMode.USE);
  }

  private <E extends Enum<E>> E mode(String name, E otherwise) {
    requireOpen();
    return Enum.valueOf(
        otherwise.getDeclaringClass(),
        requireNonNullElse(setting(name), otherwise).toString().strip().toUpperCase(Locale.ROOT));
  }

  @Override
  public void setProperty(String name, Object value) {
    requireOpen();
    if (name.toLowerCase(Locale.ROOT).startsWith("kindred.")) {
      throw new IllegalArgumentException(
          name + " cannot be set on an EntityManager. Set Kindred's properties on the factory.");
    }
    LockWaits.in(Collections.singletonMap(name, value));
    properties.put(name, value);
  }

  /** Returns a property of the manager, or else of its factory, or null. */
  public @Nullable Object setting(String name) {
    Object own = properties.get(name);
    return own != null ? own : factory.setting(name);
  }

  @Override
  public Map<String, Object> getProperties() {
    Map<String, Object> all = new HashMap<>(factory.managerDefaults());
    all.putAll(properties);
    return all;
  }

  @Override
  public void joinTransaction() {
    if (jta != null) {
      jta.join(unitOfWork());
    }
    requireTransaction();
  }

  @Override
  public boolean isJoinedToTransaction() {
    context();
    return transaction.isActive();
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    requireOpen();
    return type.isInstance(this)
        ? type.cast(this)
        : type == KindredTransaction.class ? type.cast(transaction) : factory.unwrap(type);
  }

  /** An active transaction can still be ended, and keeps the objects managed until then. */
  @Override
  public void close() {
    if (closed) {
      throw new IllegalStateException("The EntityManager is closed.");
    }
    closed = true;
    if (jta == null && transaction.isActive() && transaction.getRollbackOnly()) {
      // It can never commit, so its locks need not wait for a rollback that may never come.
      requireNonNull(context).unitOfWork().rollback();
    }
    releaseIfClosed();
    if (jta != null) {
      jta.closed();
    }
  }

  @Override
  public boolean isOpen() {
    return !closed && factory.isOpen();
  }

  @Override
  public EntityTransaction getTransaction() {
    if (jta != null) {
      throw new IllegalStateException(
          "The unit uses JTA. Begin and end transactions through its transaction manager.");
    }
    return transaction;
  }

  @Override
  public KindredEntityManagerFactory getEntityManagerFactory() {
    requireOpen();
    return factory;
  }

  boolean usesJta() {
    return jta != null;
  }

  JpaContext context() {
    requireOpen();
    JpaContext open = requireNonNull(context);
    if (jta != null) {
      jta.follow(open.unitOfWork());
    }
    return open;
  }

  void releaseIfClosed() {
    if (closed && !transaction.isActive() && context != null) {
      context.clear();
      factory.recycle(context);
      context = null;
    }
  }

  /** Runs an operation. Whatever it throws dooms the transaction, a wrong argument too. */
  <T extends @Nullable Object> T run(Function<UnitOfWork, T> operation) {
    UnitOfWork work = unitOfWork();
    try {
      return operation.apply(work);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  private Object write(Function<UnitOfWork, Object> operation) {
    return run(
        work -> {
          work.requireWritable();
          return work.wholly(() -> operation.apply(work));
        });
  }

  private Object checked(@Nullable Object entity) {
    if (entity == null) {
      throw failed(new IllegalArgumentException("The entity is null."));
    }
    run(work -> work.mappingOf(entity.getClass()));
    return entity;
  }

  static Key referenceFor(EntityMapping mapping, @Nullable Object id) {
    if (id == null) {
      throw new IllegalArgumentException("The id of the " + mapping.kind() + " is null.");
    } else if (id instanceof Long
        && Set.of(Integer.class, Short.class, Byte.class).contains(mapping.id().type())) {
      throw IdMapping.wrongType(id, mapping.name(), mapping.id().type());
    }
    return mapping.id().referenceFor(id);
  }

  private @Nullable Key referenceOf(Object entity) {
    return unitOfWork().referenceOf(unitOfWork().mappingOf(entity.getClass()), entity);
  }

  private boolean isStored(UnitOfWork work, Object entity) {
    Key reference = referenceOf(entity);
    return reference != null && work.session().locate(reference) != null;
  }

  JpaObject requireManaged(Object entity) {
    if (!contains(entity)) {
      throw failed(
          new IllegalArgumentException(
              "The " + entity.getClass().getName() + " is not managed by this EntityManager."));
    }
    return (JpaObject) requireNonNull(ManagedObject.of(entity));
  }

  void requireTransaction() {
    if (!isJoinedToTransaction()) {
      throw new TransactionRequiredException(
          jta == null
              ? "This needs a transaction. Call getTransaction().begin() first."
              : "This needs an active JTA transaction that the EntityManager has joined.");
    }
  }

  private void requireOpen() {
    if (!isOpen()) {
      throw failed(new IllegalStateException("The EntityManager is closed."));
    }
  }
}

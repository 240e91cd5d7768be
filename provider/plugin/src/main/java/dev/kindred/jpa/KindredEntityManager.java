package dev.kindred.jpa;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.context.Merger;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.Cascade;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.IdMapping;
import jakarta.persistence.CacheRetrieveMode;
import jakarta.persistence.CacheStoreMode;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.FlushModeType;
import jakarta.persistence.LockModeType;
import jakarta.persistence.TransactionRequiredException;
import java.util.HashMap;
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
  private @Nullable JpaContext context;
  private FlushModeType flushMode = FlushModeType.AUTO;
  private boolean closed;

  KindredEntityManager(KindredEntityManagerFactory factory, JpaContext context) {
    this.factory = factory;
    this.context = context;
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

  /** Returns JPA's exception for a failure, after marking the transaction for rollback. */
  public RuntimeException failed(RuntimeException failure) {
    if (transaction.isActive()) {
      transaction.setRollbackOnly();
    }
    return JpaFailures.INSTANCE.translate(failure);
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
    EntityMapping mapping = unitOfWork().mappingOf(type);
    return type.cast(
        unitOfWork().loader().reference(mapping, referenceFor(mapping, id)).instance());
  }

  @Override
  @SuppressWarnings("unchecked") // The managed object has the class of the given one.
  public <T> T getReference(T entity) {
    Key reference = referenceOf(checked(entity));
    if (reference == null) {
      throw new IllegalArgumentException(
          "The " + entity.getClass().getName() + " is new, so nothing can refer to it.");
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
      ((JpaObject) object).detach();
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
    return properties.get(RETRIEVE_MODE) instanceof CacheRetrieveMode mode
        ? mode
        : CacheRetrieveMode.USE;
  }

  @Override
  public CacheStoreMode getCacheStoreMode() {
    return properties.get(STORE_MODE) instanceof CacheStoreMode mode ? mode : CacheStoreMode.USE;
  }

  @Override
  public void setProperty(String name, Object value) {
    requireOpen();
    if (name.toLowerCase(Locale.ROOT).startsWith("kindred.")) {
      throw new IllegalArgumentException(
          name + " cannot be set on an EntityManager. Set Kindred's properties on the factory.");
    }
    properties.put(name, value);
  }

  /** Returns a property of the manager, or else of its factory, or null. */
  public @Nullable Object setting(String name) {
    Object own = properties.get(name);
    return own != null ? own : factory.setting(name);
  }

  @Override
  public Map<String, Object> getProperties() {
    return new HashMap<>(properties);
  }

  @Override
  public void joinTransaction() {
    requireTransaction();
  }

  @Override
  public boolean isJoinedToTransaction() {
    requireOpen();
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
    releaseIfClosed();
  }

  @Override
  public boolean isOpen() {
    return !closed && factory.isOpen();
  }

  @Override
  public EntityTransaction getTransaction() {
    return transaction;
  }

  @Override
  public KindredEntityManagerFactory getEntityManagerFactory() {
    requireOpen();
    return factory;
  }

  JpaContext context() {
    requireOpen();
    return requireNonNull(context);
  }

  void releaseIfClosed() {
    if (closed && !transaction.isActive() && context != null) {
      context.clear();
      factory.recycle(context);
      context = null;
    }
  }

  private Object write(Function<UnitOfWork, Object> operation) {
    UnitOfWork work = unitOfWork();
    try {
      work.requireWritable();
      return operation.apply(work);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  private Object checked(@Nullable Object entity) {
    if (entity == null) {
      throw new IllegalArgumentException("The entity is null.");
    }
    unitOfWork().mappingOf(entity.getClass());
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
      throw new IllegalArgumentException(
          "The " + entity.getClass().getName() + " is not managed by this EntityManager.");
    }
    return (JpaObject) requireNonNull(ManagedObject.of(entity));
  }

  void requireTransaction() {
    requireOpen();
    if (!transaction.isActive()) {
      throw new TransactionRequiredException(
          "This needs a transaction. Call getTransaction().begin() first.");
    }
  }

  private void requireOpen() {
    if (!isOpen()) {
      throw new IllegalStateException("The EntityManager is closed.");
    }
  }
}

package dev.kindred;

import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Retrying;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.QueryPlan;
import dev.kindred.jdo.JdoContexts;
import dev.kindred.jdo.JdoTransactor;
import dev.kindred.jdo.query.KindredJdoQuery;
import dev.kindred.jdo.query.TypedQueries;
import dev.kindred.jpa.JpaTransactor;
import dev.kindred.jpa.KindredEntityManager;
import dev.kindred.jpa.KindredEntityManagerFactory;
import dev.kindred.jpa.KindredTransaction;
import dev.kindred.jpa.query.KindredQuery;
import dev.kindred.plugin.context.FieldCounter;
import dev.kindred.plugin.context.UnitOfWork;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.nucleus.KindredStoreManager;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import javax.jdo.JDOQLTypedQuery;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;
import org.datanucleus.api.jdo.JDOQuery;

/** What Kindred offers beyond JPA and JDO. Each method takes the objects of either API. */
public final class Kindred {
  private Kindred() {}

  /**
   * Returns the key of an object, such as {@code /Client:"Bob"/Contract:1}. In a transaction this
   * flushes first, since the key depends on which object owns it.
   *
   * @throws IllegalArgumentException if the object is not stored
   */
  public static Key keyOf(EntityManager manager, Object entity) {
    KindredEntityManager own = manager.unwrap(KindredEntityManager.class);
    return keyOf(own.unitOfWork(), entity);
  }

  /** Like {@link #keyOf(EntityManager, Object)}. */
  public static Key keyOf(PersistenceManager manager, Object instance) {
    return keyOf(JdoContexts.unitOfWork(manager), instance);
  }

  /**
   * Returns how a query is answered. After a run, the plan also shows the rows that each step read.
   * Like a run, this requests the indexes that the query wants.
   */
  public static QueryPlan explain(jakarta.persistence.Query query) {
    return query.unwrap(KindredQuery.class).explain();
  }

  /** Like {@link #explain(jakarta.persistence.Query)}. */
  public static QueryPlan explain(javax.jdo.Query<?> query) {
    return own(query).explain();
  }

  /** Like {@link #explain(jakarta.persistence.Query)}. */
  public static QueryPlan explain(JDOQLTypedQuery<?> query) {
    return TypedQueries.behind(query).explain();
  }

  /**
   * Returns the place after the last result that a query has given. The hint {@code kindred.cursor}
   * resumes there, in any manager and at any later time.
   */
  public static Cursor cursor(jakarta.persistence.Query query) {
    return query.unwrap(KindredQuery.class).cursor();
  }

  /** Like {@link #cursor(jakarta.persistence.Query)}, for the extension {@code kindred.cursor}. */
  public static Cursor cursor(javax.jdo.Query<?> query) {
    return own(query).cursor();
  }

  /** Like {@link #cursor(javax.jdo.Query)}. */
  public static Cursor cursor(JDOQLTypedQuery<?> query) {
    return TypedQueries.behind(query).cursor();
  }

  /** Returns the native API on a factory's store. It is open for as long as the factory is. */
  public static Datastore datastore(EntityManagerFactory factory) {
    return factory.unwrap(Datastore.class);
  }

  /** Like {@link #datastore(EntityManagerFactory)}. */
  public static Datastore datastore(PersistenceManagerFactory factory) {
    if (!(factory instanceof JDOPersistenceManagerFactory own)) {
      throw new IllegalArgumentException(
          "The factory is not Kindred's: " + factory.getClass().getName());
    }
    return KindredStoreManager.sharedBy(own.getNucleusContext()).store().datastore();
  }

  /** Returns a runner of transactions, each in a new manager, that repeats them when it is safe. */
  public static Retrying<EntityManager> retrying(EntityManagerFactory factory) {
    return new Retrying<>(new JpaTransactor(factory.unwrap(KindredEntityManagerFactory.class)));
  }

  /** Like {@link #retrying(EntityManagerFactory)}. */
  public static Retrying<PersistenceManager> retrying(PersistenceManagerFactory factory) {
    return new Retrying<>(new JdoTransactor(factory));
  }

  /** Sets the isolation of a manager's next transaction. Later ones have the unit's again. */
  public static void setIsolation(EntityManager manager, Isolation isolation) {
    manager.unwrap(KindredTransaction.class).setIsolation(isolation);
  }

  /** Like {@link #setIsolation(EntityManager, Isolation)}. */
  public static void setIsolation(PersistenceManager manager, Isolation isolation) {
    JdoContexts.setNextIsolation(manager, isolation);
  }

  /**
   * Returns a counter for the {@link ShardedCounter} field of a new object, so that it can be used
   * before the object is persisted. A field left null gets a counter at zero then.
   */
  public static Counter counter(long initial) {
    return new FieldCounter(initial);
  }

  private static Key keyOf(UnitOfWork work, Object instance) {
    EntityMapping mapping = work.mappingOf(instance.getClass());
    work.flush();
    Key reference = work.referenceOf(mapping, instance);
    Entity entity = reference == null ? null : work.session().locate(reference);
    if (entity == null) {
      throw new IllegalArgumentException(
          "The "
              + mapping.kind()
              + " is not stored, so it has no key. Persist it in a transaction first.");
    }
    return entity.key();
  }

  private static KindredJdoQuery own(javax.jdo.Query<?> query) {
    if (query instanceof JDOQuery<?> jdo && jdo.getInternalQuery() instanceof KindredJdoQuery own) {
      return own;
    }
    throw new IllegalArgumentException("The query is not Kindred's: " + query.getClass().getName());
  }
}

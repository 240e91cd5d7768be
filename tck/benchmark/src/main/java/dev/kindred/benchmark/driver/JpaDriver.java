package dev.kindred.benchmark.driver;

import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Tally;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import java.util.List;

/** Runs the operations through JPA, whichever provider is behind it. */
public class JpaDriver implements Driver {
  private final EntityManagerFactory factory;

  JpaDriver(EntityManagerFactory factory) {
    this.factory = factory;
  }

  /** Returns the provider's factory. */
  public EntityManagerFactory factory() {
    return factory;
  }

  @Override
  public void persist(List<?> objects) {
    factory.runInTransaction(manager -> objects.forEach(manager::persist));
  }

  @Override
  public long find(long itemId) {
    try (EntityManager manager = factory.createEntityManager()) {
      Item item = manager.find(Item.class, itemId);
      return item == null ? -1 : item.price + item.stock;
    }
  }

  @Override
  public void restock(long itemId) {
    factory.runInTransaction(manager -> manager.find(Item.class, itemId).restock());
  }

  @Override
  public void remove(Class<?> type, List<Long> ids) {
    factory.runInTransaction(manager -> ids.forEach(id -> manager.remove(manager.find(type, id))));
  }

  @Override
  public long inCategory(int category) {
    try (EntityManager manager = factory.createEntityManager()) {
      return Driver.totalPrice(
          manager
              .createQuery("select i from Item i where i.category = :category", Item.class)
              .setParameter("category", category)
              .getResultList());
    }
  }

  @Override
  public long cheapestFrom(long price, int skipped) {
    try (EntityManager manager = factory.createEntityManager()) {
      return Driver.totalPrice(
          manager
              .createQuery(
                  "select i from Item i where i.price >= :price order by i.price", Item.class)
              .setParameter("price", price)
              .setFirstResult(skipped)
              .setMaxResults(20)
              .getResultList());
    }
  }

  @Override
  public long spentBy(String customer) {
    try (EntityManager manager = factory.createEntityManager()) {
      return Driver.sumOfProducts(
          manager
              .createQuery(
                  "select p.quantity, t.price from Purchase p join p.customer c join p.product t where c.name = :name",
                  Object[].class)
              .setParameter("name", customer)
              .getResultList());
    }
  }

  @Override
  public long byShelf() {
    try (EntityManager manager = factory.createEntityManager()) {
      return Driver.sumOfProducts(
          manager
              .createQuery(
                  "select i.shelf, count(i), sum(i.price) from Item i group by i.shelf",
                  Object[].class)
              .getResultList());
    }
  }

  @Override
  public long loadBasket(long basketId) {
    try (EntityManager manager = factory.createEntityManager()) {
      return manager.find(Basket.class, basketId).totalQuantity();
    }
  }

  @Override
  public void vote() {
    while (true) {
      try {
        factory.runInTransaction(manager -> manager.find(Tally.class, 0L).vote());
        return;
      } catch (PersistenceException e) {
        if (!(e instanceof OptimisticLockException
            || e.getCause() instanceof OptimisticLockException)) {
          throw e;
        }
      }
    }
  }

  @Override
  public long votes() {
    return factory.callInTransaction(manager -> manager.find(Tally.class, 0L).votes);
  }

  @Override
  public void close() {
    factory.close();
  }
}

package dev.kindred.benchmark;

import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Line;
import dev.kindred.benchmark.model.Tally;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.SharedCacheMode;
import java.util.List;
import java.util.Map;

/** Runs the operations through JPA, whichever provider is behind it. */
record JpaDriver(EntityManagerFactory factory) implements Driver {
  static JpaDriver open(String provider, Map<String, ?> properties) {
    PersistenceConfiguration unit =
        new PersistenceConfiguration("benchmark")
            .provider(provider)
            .sharedCacheMode(SharedCacheMode.NONE)
            .properties(properties);
    List.of(Item.class, Basket.class, Line.class, Tally.class).forEach(unit::managedClass);

    return new JpaDriver(unit.createEntityManagerFactory());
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
    factory.runInTransaction(manager -> manager.find(Item.class, itemId).stock++);
  }

  @Override
  public void remove(long itemId) {
    factory.runInTransaction(manager -> manager.remove(manager.find(Item.class, itemId)));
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
  public long cheapestFrom(long price) {
    try (EntityManager manager = factory.createEntityManager()) {
      return Driver.totalPrice(
          manager
              .createQuery(
                  "select i from Item i where i.price >= :price order by i.price", Item.class)
              .setParameter("price", price)
              .setMaxResults(20)
              .getResultList());
    }
  }

  @Override
  public long loadBasket(long basketId) {
    try (EntityManager manager = factory.createEntityManager()) {
      return Driver.totalQuantity(manager.find(Basket.class, basketId));
    }
  }

  @Override
  public void vote() {
    while (true) {
      try {
        factory.runInTransaction(manager -> manager.find(Tally.class, 0L).votes++);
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

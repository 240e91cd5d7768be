package dev.kindred.benchmark.driver;

import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Purchase;
import dev.kindred.benchmark.model.Tally;
import java.util.List;
import java.util.function.Consumer;
import javax.jdo.JDOObjectNotFoundException;
import javax.jdo.PersistenceManager;
import javax.jdo.PersistenceManagerFactory;
import javax.jdo.Query;

/** Runs the operations through JDO, on the same classes. */
public record JdoDriver(PersistenceManagerFactory factory) implements Driver {
  @Override
  public void persist(List<?> objects) {
    write(manager -> manager.makePersistentAll(objects));
  }

  @Override
  public long find(long itemId) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      Item item = manager.getObjectById(Item.class, itemId);
      return item.price + item.stock;
    } catch (JDOObjectNotFoundException e) {
      return -1;
    }
  }

  @Override
  public void restock(long itemId) {
    write(manager -> manager.getObjectById(Item.class, itemId).restock());
  }

  @Override
  public void remove(Class<?> type, List<Long> ids) {
    write(manager -> ids.forEach(id -> manager.deletePersistent(manager.getObjectById(type, id))));
  }

  @Override
  public long inCategory(int category) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      return Driver.totalPrice(
          manager
              .newQuery(Item.class, "category == :category")
              .setParameters(category)
              .executeList());
    }
  }

  @Override
  public long cheapestFrom(long price, int skipped) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      Query<Item> query = manager.newQuery(Item.class, "price >= :price");
      return Driver.totalPrice(
          query.orderBy("price").range(skipped, skipped + 20L).setParameters(price).executeList());
    }
  }

  @Override
  public long spentBy(String customer) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      return Driver.sumOfProducts(
          manager
              .newQuery(Purchase.class, "customer.name == :name")
              .result("quantity, product.price")
              .setParameters(customer)
              .executeResultList(Object[].class));
    }
  }

  @Override
  public long byShelf() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      return Driver.sumOfProducts(
          manager
              .newQuery(Item.class)
              .result("shelf, count(this), sum(price)")
              .groupBy("shelf")
              .executeResultList(Object[].class));
    }
  }

  @Override
  public long loadBasket(long basketId) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      return manager.getObjectById(Basket.class, basketId).totalQuantity();
    }
  }

  @Override
  public void vote() {
    write(manager -> manager.getObjectById(Tally.class, 0L).vote());
  }

  @Override
  public long votes() {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      return manager.getObjectById(Tally.class, 0L).votes;
    }
  }

  @Override
  public void close() {
    factory.close();
  }

  /** Runs one transaction in a new manager. */
  public void write(Consumer<PersistenceManager> work) {
    try (PersistenceManager manager = factory.getPersistenceManager()) {
      manager.currentTransaction().begin();
      work.accept(manager);
      manager.currentTransaction().commit();
    }
  }
}

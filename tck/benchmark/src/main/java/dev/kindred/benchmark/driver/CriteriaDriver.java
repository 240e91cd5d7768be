package dev.kindred.benchmark.driver;

import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Purchase;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Root;

/** Builds each query anew with the Criteria API, as an application with dynamic filters does. */
final class CriteriaDriver extends JpaDriver {
  private final CriteriaBuilder builder;

  CriteriaDriver(EntityManagerFactory factory) {
    super(factory);
    builder = factory.getCriteriaBuilder();
  }

  @Override
  public long inCategory(int category) {
    CriteriaQuery<Item> query = builder.createQuery(Item.class);
    Root<Item> item = query.from(Item.class);
    query.select(item).where(builder.equal(item.get("category"), category));
    try (EntityManager manager = factory().createEntityManager()) {
      return Driver.totalPrice(manager.createQuery(query).getResultList());
    }
  }

  @Override
  public long cheapestFrom(long price, int skipped) {
    CriteriaQuery<Item> query = builder.createQuery(Item.class);
    Root<Item> item = query.from(Item.class);
    Path<Long> itsPrice = item.get("price");
    query.select(item).where(builder.ge(itsPrice, price)).orderBy(builder.asc(itsPrice));
    try (EntityManager manager = factory().createEntityManager()) {
      return Driver.totalPrice(
          manager.createQuery(query).setFirstResult(skipped).setMaxResults(20).getResultList());
    }
  }

  @Override
  public long spentBy(String customer) {
    CriteriaQuery<Object[]> query = builder.createQuery(Object[].class);
    Root<Purchase> purchase = query.from(Purchase.class);
    query
        .where(builder.equal(purchase.join("customer").get("name"), customer))
        .select(builder.array(purchase.get("quantity"), purchase.join("product").get("price")));
    try (EntityManager manager = factory().createEntityManager()) {
      return Driver.sumOfProducts(manager.createQuery(query).getResultList());
    }
  }
}

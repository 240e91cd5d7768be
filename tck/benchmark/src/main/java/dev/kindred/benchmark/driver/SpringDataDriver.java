package dev.kindred.benchmark.driver;

import dev.kindred.benchmark.model.Item;
import dev.kindred.spring.KindredJpaDialect;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.orm.jpa.JpaDialect;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.vendor.EclipseLinkJpaDialect;
import org.springframework.orm.jpa.vendor.HibernateJpaDialect;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs the operations on items through a repository, in Spring's transactions. */
final class SpringDataDriver extends JpaDriver {
  interface Items extends JpaRepository<Item, Long> {
    List<Item> findByCategory(int category);

    List<Item> findByPriceGreaterThanEqualOrderByPrice(long price, Pageable page);
  }

  @EnableJpaRepositories(considerNestedRepositories = true)
  static final class Repositories {}

  private final Items items;
  private final TransactionTemplate transaction;

  SpringDataDriver(EntityManagerFactory factory, Contender contender) {
    super(factory);
    JpaTransactionManager transactions = new JpaTransactionManager(factory);
    transactions.setJpaDialect(dialectOf(contender));
    AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    context.registerBean("entityManagerFactory", EntityManagerFactory.class, () -> factory);
    context.registerBean("transactionManager", JpaTransactionManager.class, () -> transactions);
    context.register(Repositories.class);
    context.refresh();
    items = context.getBean(Items.class);
    transaction = new TransactionTemplate(transactions);
  }

  @Override
  public void persist(List<?> objects) {
    items.saveAll(objects.stream().map(Item.class::cast).toList());
  }

  @Override
  public long find(long itemId) {
    return items.findById(itemId).map(item -> item.price + item.stock).orElse(-1L);
  }

  @Override
  public void restock(long itemId) {
    transaction.executeWithoutResult(status -> items.findById(itemId).orElseThrow().restock());
  }

  @Override
  public long inCategory(int category) {
    return Driver.totalPrice(items.findByCategory(category));
  }

  @Override
  public long cheapestFrom(long price, int skipped) {
    return Driver.totalPrice(
        items.findByPriceGreaterThanEqualOrderByPrice(price, PageRequest.of(skipped / 20, 20)));
  }

  private static JpaDialect dialectOf(Contender contender) {
    if (contender.uses(Software.ECLIPSELINK)) {
      EclipseLinkJpaDialect dialect = new EclipseLinkJpaDialect();
      dialect.setLazyDatabaseTransaction(true);
      return dialect;
    }
    return contender.isPeer() ? new HibernateJpaDialect() : new KindredJpaDialect();
  }
}

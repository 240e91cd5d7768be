package dev.kindred.spring.shop;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.boot.jpa.test.autoconfigure.TestEntityManager;
import org.springframework.data.util.Streamable;

/** The one application context of the repository tests. */
@DataJpaTest
@Tag("either-class-path")
abstract class RepositoryFixture {
  @Autowired Customers customers;
  @Autowired Purchases purchases;
  @Autowired Products products;
  @Autowired TestEntityManager manager;

  static List<String> names(Iterable<Customer> found) {
    return Streamable.of(found).map(Customer::getName).toList();
  }
}

package dev.kindred.spring.shop;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceConfiguration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class RepositoryWritesTest extends RepositoryFixture {
  @Autowired Shop.Journal journal;

  @Test
  void aTestGetsAStoreOfItsOwnWithTheSeedAsItIsWritten() {

    Customer ada = customers.findById(1L).orElseThrow();

    assertThat(manager.getEntityManager().getEntityManagerFactory().getProperties())
        .extractingByKey(PersistenceConfiguration.JDBC_URL)
        .asString()
        .startsWith("kindred:mem:test-");
    assertThat(ada.created).isEqualTo("2020-01-02T03:04:05Z");
    assertThat(ada.creator).isNull();
    assertThat(ada.address.postcode()).isEqualTo("01234");
    assertThat(journal.lines()).doesNotContain("Welcome, Ada");
  }

  @Test
  void saveAllGeneratesIdsAboveTheSeeds() {
    List<Customer> saved =
        customers.saveAllAndFlush(
            IntStream.range(0, 200).mapToObj(i -> new Customer("c" + i)).toList());

    assertThat(saved)
        .extracting(customer -> customer.id)
        .doesNotHaveDuplicates()
        .allMatch(id -> id > 50);
    assertThat(customers.count()).isEqualTo(205);
  }

  @Test
  void saveMergesAnObjectWithAnId() {
    Product tea = new Product();
    tea.id = 1L;
    tea.name = "Green tea";
    Product jam = new Product();
    jam.id = 7L;
    jam.name = "Jam";
    products.saveAllAndFlush(List.of(tea, jam));
    manager.clear();

    assertThat(products.findAll())
        .extracting(product -> product.name)
        .containsExactlyInAnyOrder("Green tea", "Cake", "Jam");
  }

  @Test
  void auditing() {
    Customer saved = customers.saveAndFlush(new Customer("Kurt"));
    Instant created = saved.created;
    saved.modified = Instant.EPOCH;
    saved.age = 71;
    customers.flush();
    manager.clear();
    Customer stored = customers.findById(saved.id).orElseThrow();

    assertThat(stored.creator).isEqualTo("clerk");
    assertThat(stored.created).isNotNull().isEqualTo(created);
    assertThat(stored.modified).isAfterOrEqualTo(created);
  }

  @Test
  void modifyingQueries() {
    assertThat(customers.birthday(Customer.Tier.GOLD)).isEqualTo(2);
    assertThat(customers.findById(1L).orElseThrow().age).isEqualTo(37);
    assertThat(customers.forgetOlderThan(50)).isEqualTo(1);
    assertThat(customers.existsByName("Edsger")).isFalse();
  }

  @Test
  void deletes() {
    assertThat(purchases.deleteByCustomerId(3)).isEqualTo(1);
    customers.deleteById(1L);
    assertThat(purchases.count()).isZero();
    customers.deleteAllByIdInBatch(List.of(2L));
    customers.deleteAllInBatch(customers.findAllById(List.of(3L, 4L)));
    assertThat(names(customers.findAll())).containsExactly("Barbara");
    customers.deleteAllInBatch();
    assertThat(customers.count()).isZero();
  }

  @Test
  void locks() {
    assertThat(manager.getEntityManager().getLockMode(customers.findLockedByName("Ada")))
        .isEqualTo(LockModeType.PESSIMISTIC_WRITE);
  }

  @Test
  void listenersAndConvertersAreAutowired() {
    customers.saveAndFlush(new Customer("Emmy"));
    products.findById(1L).orElseThrow().note = "hot";
    products.flush();

    assertThat(journal.lines()).contains("Welcome, Emmy", "Converted hot");
  }
}

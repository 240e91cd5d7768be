package dev.kindred.spring.shop;

import static dev.kindred.spring.shop.Customer.Tier.BASIC;
import static dev.kindred.spring.shop.Customer.Tier.GOLD;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Persistence;
import jakarta.persistence.PersistenceUtil;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.Example;
import org.springframework.data.domain.ExampleMatcher;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;

class RepositoryQueriesTest extends RepositoryFixture {
  @Test
  void derivedQueriesOnFields() {
    assertThat(customers.findByEmail("ada@example.org")).map(Customer::getName).hasValue("Ada");
    assertThat(customers.findByEmail(null)).isEmpty();
    assertThat(names(customers.findByNameStartingWithIgnoreCaseOrderByNameDesc("a")))
        .containsExactly("Alan", "Ada");
    assertThat(names(customers.findByNameContaining("rb"))).containsExactly("Barbara");
    assertThat(customers.findByNameContaining("_")).isEmpty();
    assertThat(names(customers.findByAgeBetweenAndTier(30, 50, GOLD))).containsExactly("Ada");
    assertThat(names(customers.findByAgeLessThanOrNameIn(40, Set.of("Grace"))))
        .containsExactlyInAnyOrder("Ada", "Grace");
    assertThat(customers.findByAgeLessThanOrNameIn(0, Set.of())).isEmpty();
    assertThat(names(customers.findTop2ByOrderByAgeDesc())).containsExactly("Grace", "Edsger");
    assertThat(names(customers.findByTierNot(GOLD, Sort.by("name"), Limit.of(2))))
        .containsExactly("Alan", "Barbara");
    assertThat(customers.countByTier(BASIC)).isEqualTo(3);
    assertThat(customers.existsByName("Ada")).isTrue();
    assertThat(customers.existsByName("Bob")).isFalse();
    try (Stream<Customer> gold = customers.streamByTier(GOLD)) {
      assertThat(gold.map(Customer::getName)).containsExactlyInAnyOrder("Ada", "Grace");
    }
  }

  @Test
  void derivedQueriesOnEmbeddablesAndRelations() {
    assertThat(names(customers.findByAddressCity("London", Sort.by("age").descending())))
        .containsExactly("Alan", "Ada");
    assertThat(names(customers.findByAddressCityIsNull()))
        .containsExactlyInAnyOrder("Edsger", "Barbara");
    assertThat(names(customers.findByTagsContaining("maths"))).containsExactly("Ada");
    assertThat(names(customers.findByPurchasesIsNotEmpty()))
        .containsExactlyInAnyOrder("Ada", "Grace");
    assertThat(names(customers.findDistinctByPurchasesProductName("Tea")))
        .containsExactlyInAnyOrder("Ada", "Grace");
    assertThat(purchases.findByCustomerNameAndDayAfter("Ada", LocalDate.of(2024, 3, 1)))
        .extracting(purchase -> purchase.id)
        .containsExactly(2L);
  }

  @Test
  void declaredQueries() {
    assertThat(names(customers.elders(PageRequest.of(1, 1)))).containsExactly("Grace");
    assertThat(customers.elders(PageRequest.of(0, 1)).getTotalElements()).isEqualTo(2);
    assertThat(names(customers.youngerThan(40))).containsExactly("Ada");
    assertThat(names(customers.named(List.of("Ada", "Alan"), null, Sort.by("age").descending())))
        .containsExactly("Alan", "Ada");
    assertThat(names(customers.named(List.of("Ada", "Alan"), GOLD, Sort.unsorted())))
        .containsExactly("Ada");
    assertThat(customers.oldest()).isEqualTo("Grace");
    assertThat(customers.headcount()).isEqualTo(5);
  }

  @Test
  void builtInQueries() {
    assertThat(names(customers.findAllById(List.of(1L, 50L, 99L))))
        .containsExactlyInAnyOrder("Ada", "Barbara");
    assertThat(customers.existsById(50L)).isTrue();
    assertThat(customers.count()).isEqualTo(5);
    assertThat(customers.getReferenceById(3L).name).isEqualTo("Grace");
    assertThat(purchases.findAll(Sort.by("product.name", "day")))
        .extracting(purchase -> purchase.id)
        .containsExactly(2L, 1L, 3L);
  }

  @Test
  void specifications() {
    Specification<Customer> gold = (root, query, builder) -> builder.equal(root.get("tier"), GOLD);
    Specification<Customer> inLondon =
        (root, query, builder) -> builder.like(root.get("address").get("city"), "Lon%");
    Specification<Customer> bulkBuyer =
        (root, query, builder) -> builder.gt(root.join("purchases").get("quantity"), 4);

    assertThat(names(customers.findAll(gold.and(inLondon)))).containsExactly("Ada");
    assertThat(names(customers.findAll(gold.or(inLondon), Sort.by("name"))))
        .containsExactly("Ada", "Alan", "Grace");
    assertThat(customers.findOne(bulkBuyer)).map(Customer::getName).hasValue("Grace");
    assertThat(customers.count(Specification.not(gold))).isEqualTo(3);
    assertThat(customers.exists(gold)).isTrue();
    assertThat(customers.findAll(gold, PageRequest.of(0, 1)).getTotalElements()).isEqualTo(2);
    assertThat(
            customers.<Customer, List<Customers.Summary>>findBy(
                gold, found -> found.as(Customers.Summary.class).sortBy(Sort.by("age")).all()))
        .containsExactly(new Customers.Summary("Ada", 36), new Customers.Summary("Grace", 85));
    assertThat(customers.delete((root, builder) -> builder.equal(root.get("age"), 41)))
        .isEqualTo(2);
  }

  @Test
  void queryByExample() {
    Product probe = new Product();
    probe.name = "ca";
    ExampleMatcher matcher =
        ExampleMatcher.matching()
            .withIgnoreCase()
            .withStringMatcher(ExampleMatcher.StringMatcher.STARTING);

    assertThat(products.findAll(Example.of(probe, matcher)))
        .extracting(product -> product.name)
        .containsExactly("Cake");
  }

  @Test
  void projections() {
    assertThat(customers.findByName("Ada", Customers.Summary.class))
        .isEqualTo(new Customers.Summary("Ada", 36));
    assertThat(customers.findByName("Ada", Customers.Named.class).getName()).isEqualTo("Ada");
    assertThat(customers.findByName("Ada", Customers.Located.class).getAddress().getCity())
        .isEqualTo("London");
    assertThat(customers.findByName("Ada", Customers.Labelled.class).getLabel())
        .isEqualTo("Ada (36)");
    assertThat(customers.young()).containsExactly(new Customers.Summary("Ada", 36));
    assertThat(customers.spending())
        .extracting(row -> row.getName() + " " + row.getTotal())
        .containsExactly("Ada 19.00", "Grace 17.50");
  }

  @Test
  void entityGraphs() {
    PersistenceUtil state = Persistence.getPersistenceUtil();
    assertThat(state.isLoaded(customers.findByAge(36), "purchases")).isFalse();
    assertThat(state.isLoaded(purchases.findById(3L).orElseThrow(), "product")).isFalse();
    manager.clear();
    Customer ada = customers.readByName("Ada");
    manager.clear();
    Purchase bulk = purchases.findByQuantity(5).get(0);
    manager.clear();
    Customer grace =
        customers.readByTier(GOLD, PageRequest.of(1, 1, Sort.by("name"))).getContent().get(0);
    manager.clear();

    assertThat(ada.purchases).hasSize(2);
    assertThat(bulk.product.name).isEqualTo("Tea");
    assertThat(grace.purchases)
        .extracting(purchase -> purchase.product.name)
        .containsExactly("Tea");
  }
}

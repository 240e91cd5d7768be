package dev.kindred.spring.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Slice;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.support.WindowIterator;

class RepositoryPagingTest extends RepositoryFixture {
  private static final List<String> BY_AGE = List.of("Ada", "Alan", "Barbara", "Edsger", "Grace");

  @Test
  void pages() {
    Pageable second = PageRequest.of(1, 2, Sort.by(Sort.Order.asc("name").ignoreCase()));
    for (Page<Customer> page :
        List.of(
            customers.findByAgeGreaterThan(0, second),
            customers.olderThan(0, second),
            customers.findAll(second))) {
      assertThat(names(page)).containsExactly("Barbara", "Edsger");
      assertThat(page.getTotalElements()).isEqualTo(5);
    }
  }

  @Test
  void pagesOfAJoinCountEachObjectOnce() {
    Page<Customer> page = customers.buyersOf("a", PageRequest.of(0, 1, Sort.by("name")));

    assertThat(names(page)).containsExactly("Ada");
    assertThat(page.getTotalElements()).isEqualTo(2);
  }

  @Test
  void slices() {
    Slice<Customer> first =
        customers.findByTier(Customer.Tier.BASIC, PageRequest.of(0, 2, Sort.by("name")));
    Slice<Customer> last = customers.findByTier(Customer.Tier.BASIC, first.nextPageable());

    assertThat(names(first)).containsExactly("Alan", "Barbara");
    assertThat(names(last)).containsExactly("Edsger");
    assertThat(last.hasNext()).isFalse();
  }

  @Test
  void scrollingByKeysetAndByOffset() {
    for (ScrollPosition start : List.of(ScrollPosition.keyset(), ScrollPosition.offset())) {
      assertThat(
              names(
                  () -> WindowIterator.of(customers::findFirst2ByOrderByAgeAsc).startingAt(start)))
          .isEqualTo(BY_AGE);
    }
  }

  @Test
  void aKeysetSurvivesAnInsertAndScrollsBack() {
    Window<Customer> first = customers.findFirst2ByOrderByAgeAsc(ScrollPosition.keyset());
    customers.save(new Customer("Baby"));
    Window<Customer> second = customers.findFirst2ByOrderByAgeAsc(first.positionAt(1));
    KeysetScrollPosition back = ((KeysetScrollPosition) second.positionAt(0)).backward();

    assertThat(names(second)).containsExactly("Barbara", "Edsger");
    assertThat(names(customers.findFirst2ByOrderByAgeAsc(back))).containsExactly("Ada", "Alan");
  }

  @Test
  void scrollingASpecification() {
    Function<ScrollPosition, Window<Customer>> windows =
        position ->
            customers.findBy(
                Specification.unrestricted(),
                found -> found.sortBy(Sort.by("age")).limit(2).scroll(position));

    assertThat(names(() -> WindowIterator.of(windows).startingAt(ScrollPosition.keyset())))
        .isEqualTo(BY_AGE);
  }
}

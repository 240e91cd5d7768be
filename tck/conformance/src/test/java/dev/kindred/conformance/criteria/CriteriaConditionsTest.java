package dev.kindred.conformance.criteria;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CriteriaConditionsTest extends Library {
  @Test
  void comparisons() {
    assertThat(books(b -> cb.gt(b.get(Book_.pages), 300))).containsExactly(4L, 5L);
    assertThat(books(b -> cb.le(b.get(Book_.pages), 200.5))).containsExactly(1L, 2L);
    assertThat(books(b -> cb.equal(b.get(Book_.price), 11.5))).containsExactly(2L);
    assertThat(books(b -> cb.between(b.get(Book_.title), "B", "D"))).containsExactly(2L, 3L);
    assertThat(books(b -> cb.lessThan(b.get(Book_.published), LocalDate.of(2001, 1, 1))))
        .containsExactly(1L, 2L);
    assertThat(books(b -> b.get("genre").notEqualTo(Genre.CRIME))).containsExactly(1L, 2L);
    assertThat(books(b -> b.get(Book_.author).equalTo(manager.find(Author.class, 2L))))
        .containsExactly(4L);
    assertThat(books(b -> b.get("author").get("address").get("city").equalTo("Rome")))
        .containsExactly(4L);
  }

  @Test
  void valuesOfOtherTypes() {
    assertThat(books(b -> b.get("genre").in("POETRY"))).containsExactly(1L, 2L);
    assertThat(books(b -> b.get("genre").equalTo(0))).containsExactly(1L, 2L);
    assertThat(books(b -> b.get("genre").as(Integer.class).equalTo(0))).containsExactly(1L, 2L);
    assertThat(books(b -> cb.left(b.get("title"), 2).equalTo(50))).containsExactly(5L);
    assertThat(books(b -> cb.greaterThanOrEqualTo(b.get("pages"), "400"))).containsExactly(4L, 5L);
    assertThat(books(b -> b.get("id").in("1", "3"))).containsExactly(1L, 3L);
    assertThat(books(b -> cb.like(b.get("pages").as(String.class), "3%"))).containsExactly(3L);
  }

  @Test
  void nullIsUnknown() {
    assertThat(books(b -> b.get(Book_.available))).containsExactly(1L, 3L);
    assertThat(books(b -> cb.not(b.get(Book_.available)))).containsExactly(2L, 4L);
    assertThat(books(b -> cb.isFalse(b.get(Book_.available)))).containsExactly(2L, 4L);
    assertThat(books(b -> cb.isTrue(b.get(Book_.available)).not().not())).containsExactly(1L, 3L);
    assertThat(books(b -> cb.equal(b.get(Book_.author), (Object) null))).isEmpty();
    assertThat(books(b -> b.get(Book_.author).isNull())).containsExactly(5L);
    assertThat(books(b -> cb.not(cb.or(b.get(Book_.available), b.get(Book_.id).equalTo(2)))))
        .containsExactly(4L);
  }

  @Test
  void emptyLists() {
    assertThat(books(b -> cb.and())).hasSize(5);
    assertThat(books(b -> cb.or())).isEmpty();
    assertThat(books(b -> cb.not(cb.disjunction()))).hasSize(5);
    assertThat(books(b -> cb.or(cb.conjunction(), b.isNull()))).hasSize(5);
    assertThat(books(b -> b.get("id").in(List.of()))).isEmpty();
    assertThat(books(b -> cb.in(b.get("available")).not())).hasSize(5);
    assertThat(books(b -> null)).hasSize(5);
  }

  @Test
  void in() {
    assertThat(books(b -> b.get("id").in(2, 4L, 9))).containsExactly(2L, 4L);
    assertThat(books(b -> cb.in(b.get("id")).value(List.of(1L, 2L)).value(5L)))
        .containsExactly(1L, 2L, 5L);
    assertThat(
            books(
                b ->
                    b.get("id")
                        .in(
                            cb.literal(1L),
                            cb.quot(b.get("pages"), 500).as(Long.class),
                            cb.literal(3L))))
        .containsExactly(1L, 3L);
    assertThat(books(b -> b.get("id").in(Arrays.asList(1L, null)).not())).isEmpty();
    assertThat(books(b -> b.get("author").in(List.of(manager.find(Author.class, 2L)))))
        .containsExactly(4L);
    assertThat(books(b -> b.type().in(Novel.class))).containsExactly(3L, 4L);
  }

  @Test
  void like() {
    assertThat(books(b -> cb.like(cb.lower(b.get(Book_.title)), "%as%"))).containsExactly(1L, 3L);
    assertThat(books(b -> cb.like(b.get(Book_.title), "%\\%%", '\\'))).containsExactly(5L);
    assertThat(books(b -> cb.notLike(b.get(Book_.title), cb.literal("%!%%"), cb.literal('!'))))
        .hasSize(4);
  }

  @Test
  void collections() {
    assertThat(ids(Author.class, (a, q) -> cb.isEmpty(a.get(Author_.books)))).containsExactly(3L);
    assertThat(ids(Author.class, (a, q) -> cb.gt(cb.size(a.get(Author_.books)), 1)))
        .containsExactly(1L);
    assertThat(ids(Author.class, (a, q) -> cb.isMember("B.", a.get(Author_.pens))))
        .containsExactly(2L);
    assertThat(
            ids(
                Author.class,
                (a, q) -> cb.isNotMember(manager.find(Book.class, 4L), a.get(Author_.books))))
        .containsExactly(1L, 3L);
    assertThat(ids(Author.class, (a, q) -> a.get("books").get("title").equalTo("Dusk")))
        .containsExactly(2L);
  }

  @Test
  void valuesOfAJavaMap() {
    assertThat(books(b -> b.get(Book_.title).in(cb.keys(Map.of("Ash", 200))))).containsExactly(1L);
    assertThat(books(b -> b.get(Book_.pages).in(cb.values(Map.of("Ash", 200)))))
        .containsExactly(2L);
  }

  @Test
  void subqueries() {
    assertThat(books(b -> cb.gt(b.get(Book_.pages), cb.all(pagesOfAnn())))).containsExactly(4L, 5L);
    assertThat(books(b -> cb.gt(cb.any(pagesOfAnn()), b.get(Book_.pages)))).containsExactly(1L, 2L);
    assertThat(books(b -> b.get(Book_.pages).in(pagesOfAnn()).not())).containsExactly(4L, 5L);
    assertThat(
            ids(
                Book.class,
                (b, q) -> {
                  Subquery<Integer> most = q.subquery(Integer.class);
                  Root<Book> other = most.from(Book.class);
                  most.select(cb.max(other.get(Book_.pages)))
                      .where(other.get(Book_.author).equalTo(b.get(Book_.author)));
                  return cb.equal(b.get(Book_.pages), most);
                }))
        .containsExactly(3L, 4L);
  }

  private Subquery<Integer> pagesOfAnn() {
    Subquery<Integer> pages = cb.createQuery().subquery(Integer.class);
    Root<Book> book = pages.from(Book.class);
    return pages.select(book.get(Book_.pages)).where(book.get("author").get("name").equalTo("Ann"));
  }

  @Test
  void correlation() {
    assertThat(
            ids(
                Author.class,
                (a, q) -> {
                  Subquery<Book> thick = q.subquery(Book.class);
                  Join<Author, Book> book = thick.correlate(a).join(Author_.books);
                  return cb.exists(thick.select(book).where(cb.gt(book.get(Book_.pages), 300)));
                }))
        .containsExactly(2L);
    assertThat(
            ids(
                Author.class,
                (a, q) -> {
                  Subquery<Integer> none = q.subquery(Integer.class);
                  Join<Author, Book> book = none.correlate(a).join(Author_.books, JoinType.LEFT);
                  return cb.exists(none.select(cb.literal(1)).where(book.isNull()));
                }))
        .containsExactly(3L);
    assertThat(
            ids(
                Book.class,
                (b, q) -> {
                  Subquery<Author> old = q.subquery(Author.class);
                  Join<Book, Author> author = old.correlate(b.join(Book_.author));
                  return cb.exists(old.select(author).where(cb.lt(author.get(Author_.born), 1960)));
                }))
        .containsExactly(1L, 2L, 3L);
  }
}

package dev.kindred.conformance.criteria;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Fetch;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.SetJoin;
import java.util.List;
import org.junit.jupiter.api.Test;

class CriteriaJoinsTest extends Library {
  @Test
  void innerLeftAndRight() {
    assertThat(ids(Book.class, (b, q) -> b.join(Book_.author).isNotNull())).hasSize(4);
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  SetJoin<Author, Book> book = a.join(Author_.books, JoinType.LEFT);
                  book.on(cb.gt(book.get(Book_.pages), 200), book.get(Book_.available).isNotNull());
                  q.select(cb.array(a, book));
                }))
        .containsExactlyInAnyOrder("Ann Chase", "Bob Dusk", "Cy null");
    assertThat(
            rows(Book.class, (b, q) -> q.select(cb.array(b, b.join(Book_.author, JoinType.RIGHT)))))
        .hasSize(5)
        .contains("null Cy");
  }

  @Test
  void entityClassesAndSeveralRoots() {
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  Join<Author, Novel> novel = a.join(Novel.class, JoinType.LEFT);
                  q.select(cb.array(a, novel.on(novel.get("editor").equalTo(a))));
                  assertThat(a.getJoins()).isEmpty();
                }))
        .containsExactlyInAnyOrder("Ann null", "Bob null", "Cy Chase");
    assertThat(
            rows(
                Book.class,
                (b, q) -> {
                  Root<Author> author = q.from(Author_.class_);
                  q.select(cb.array(b, author))
                      .where(cb.equal(b.get(Book_.id), cb.sum(author.get(Author_.id), 3L)));
                }))
        .containsExactlyInAnyOrder("Dusk Ann", "50% off Bob");
  }

  @Test
  void listsMapsAndEmbeddedObjects() {
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  ListJoin<Author, String> pen = a.join(Author_.pens);
                  q.select(cb.array(pen.index(), pen));
                }))
        .containsExactlyInAnyOrder("0 A.", "1 Anon", "0 B.");
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  MapJoin<Author, String, Integer> prize = a.join(Author_.prizes);
                  q.select(cb.array(prize.key(), prize.value())).where(cb.gt(prize, 2000));
                }))
        .containsExactly("Nobel 2001");
    assertThat(rows(Author.class, (a, q) -> q.select(a.joinMap("prizes").entry())))
        .containsExactlyInAnyOrder("Booker=1990", "Nobel=2001");
    assertThat(
            ids(
                Author.class,
                (a, q) -> a.join("address", JoinType.LEFT).get("city").equalTo("Oslo")))
        .containsExactly(1L, 3L);
  }

  @Test
  void treat() {
    assertThat(
            books(
                b ->
                    cb.or(
                        cb.treat(b, Novel.class).get("hero").equalTo("Max"),
                        b.get(Book_.id).equalTo(1))))
        .containsExactly(1L, 3L);
    assertThat(books(b -> cb.treat(b, Novel.class).join("editor").get("name").equalTo("Cy")))
        .containsExactly(3L);
    assertThat(
            books(
                b ->
                    cb.or(
                        cb.treat(b, Novel.class)
                            .join("editor", JoinType.LEFT)
                            .get("name")
                            .equalTo("Cy"),
                        b.get(Book_.id).equalTo(1))))
        .containsExactly(1L, 3L);
    assertThat(rows(Author.class, (a, q) -> q.select(cb.treat(a.join(Author_.books), Novel.class))))
        .containsExactlyInAnyOrder("Chase", "Dusk");
    assertThat(books(b -> b.get("hero").isNotNull())).containsExactly(3L);
  }

  @Test
  void aTreatedJoinHasOnlyMembersOfItsClass() {
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  cb.treat(a.join(Author_.books), Novel.class);
                  q.select(a.get(Author_.name));
                }))
        .containsExactlyInAnyOrder("Ann", "Bob");
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  Join<Author, Novel> novel =
                      cb.treat(a.join(Author_.books, JoinType.LEFT), Novel.class);
                  q.select(cb.array(a, novel.get("hero")));
                }))
        .containsExactlyInAnyOrder("Ann Max", "Bob null", "Cy null");
  }

  @Test
  void aJoinCanBeTreatedAsSeveralClasses() {
    assertThat(
            rows(
                Author.class,
                (a, q) -> {
                  SetJoin<Author, Book> book = a.join(Author_.books);
                  q.select(book)
                      .where(
                          cb.or(
                              cb.treat(book, Novel.class).get("hero").equalTo("Max"),
                              cb.treat(book, Book.class).get(Book_.id).equalTo(1)));
                }))
        .containsExactlyInAnyOrder("Ash", "Chase");
  }

  @Test
  void aFetchLoadsItsRelationAndIsAlsoAJoin() {
    CriteriaQuery<Author> query = cb.createQuery(Author.class);
    Root<Author> author = query.from(Author.class);
    Fetch<Author, Book> fetch = author.fetch(Author_.books, JoinType.LEFT);
    query.orderBy(cb.asc(author.get(Author_.id)), cb.asc(((Join<?, ?>) fetch).get("title")));
    List<Author> authors = manager.createQuery(query).getResultList();
    manager.clear();

    assertThat(author.getFetches()).containsExactly(fetch);
    assertThat(author.getJoins()).isEmpty();
    assertThat(authors).extracting(each -> each.books.size()).containsExactly(3, 1, 0);
  }

  @Test
  void aPathThroughAJoinedCollectionUsesThatJoin() {
    assertThat(
            ids(
                Author.class,
                (a, q) -> {
                  a.join("books");
                  return a.get("books").get("id").equalTo(2);
                }))
        .containsExactly(1L);
  }

  @Test
  void aTreatedFieldIsNullBesideOtherResults() {
    assertThat(
            rows(
                Book.class,
                (b, q) -> q.select(cb.array(cb.literal(1), cb.treat(b, Novel.class).get("title")))))
        .containsExactlyInAnyOrder("1 Chase", "1 Dusk");
    assertThat(
            rows(
                Book.class,
                (b, q) -> q.select(cb.array(b.get("id"), cb.treat(b, Novel.class).get("title")))))
        .hasSize(5)
        .contains("1 null", "3 Chase");
    assertThat(
            rows(Book.class, (b, q) -> q.select(cb.array(b.get("id"), cb.treat(b, Novel.class)))))
        .containsExactlyInAnyOrder("3 Chase", "4 Dusk");
    assertThat(
            rows(
                Book.class,
                (b, q) ->
                    q.select(
                            cb.array(
                                cb.treat(b, Novel.class).get("hero"), cb.sum(b.get(Book_.pages))))
                        .groupBy(cb.treat(b, Novel.class).get("hero"))))
        .containsExactlyInAnyOrder("Max 300", "null 1200");
  }
}

package dev.kindred.conformance.criteria;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Query;
import jakarta.persistence.criteria.CriteriaDelete;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import org.junit.jupiter.api.Test;

class CriteriaChangesTest extends Library {
  @Test
  void update() {
    CriteriaUpdate<Book> update = cb.createCriteriaUpdate(Book.class);
    Root<Book> book = update.from(Book.class);
    update
        .set(Book_.pages, cb.sum(book.get(Book_.pages), 1))
        .set("title", "Sold")
        .set("available", null)
        .set(Book_.author, manager.find(Author.class, 3L))
        .where(cb.lt(book.get(Book_.id), 3));

    assertThat(inTransaction(manager.createQuery(update))).isEqualTo(2);
    assertThat(
            rows(
                Book.class,
                (b, q) ->
                    q.select(cb.array(b, b.get("pages"), b.get("available")))
                        .where(b.get("author").get("name").equalTo("Cy"))))
        .containsExactlyInAnyOrder("Sold 101 null", "Sold 201 null");
  }

  @Test
  void deleteWithAJoin() {
    CriteriaDelete<Book> delete = cb.createCriteriaDelete(Book.class);
    Join<Book, Author> author = delete.from(Book.class).join(Book_.author, JoinType.LEFT);
    delete.where(cb.or(author.isNull(), author.get(Author_.name).equalTo("Bob")));

    assertThat(inTransaction(manager.createQuery(delete))).isEqualTo(2);
    assertThat(books(b -> cb.and())).containsExactly(1L, 2L, 3L);
  }

  @Test
  void deleteWithASubquery() {
    CriteriaDelete<Book> delete = cb.createCriteriaDelete(Book.class);
    Subquery<Double> mean = delete.subquery(Double.class);
    mean.select(cb.avg(mean.from(Book.class).get(Book_.pages)));
    delete.where(cb.lt(delete.getRoot().get(Book_.pages), mean));

    assertThat(inTransaction(manager.createQuery(delete))).isEqualTo(2);
    assertThat(books(b -> cb.and())).containsExactly(3L, 4L, 5L);
  }

  private int inTransaction(Query statement) {
    manager.getTransaction().begin();
    int changed = statement.executeUpdate();
    manager.getTransaction().commit();
    manager.clear();
    return changed;
  }
}

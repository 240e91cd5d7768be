package dev.kindred.conformance.criteria;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Kindred;
import jakarta.persistence.Tuple;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.ParameterExpression;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;

class CriteriaParametersTest extends Library {
  @Test
  void onlyTheApplicationsParametersShow() {
    ParameterExpression<Integer> least = cb.parameter(Integer.class);
    ParameterExpression<Integer> most = cb.parameter(Integer.class);
    ParameterExpression<?> titles = cb.parameter(Collection.class, "titles");
    CriteriaQuery<Long> criteria = cb.createQuery(Long.class);
    Root<Book> book = criteria.from(Book.class);
    criteria
        .select(book.get(Book_.id))
        .where(
            cb.between(book.get(Book_.pages), least, most),
            book.get(Book_.title).in(titles),
            book.get(Book_.id).notEqualTo(3));
    TypedQuery<Long> query = manager.createQuery(criteria);

    assertThat(criteria.getParameters()).containsExactlyInAnyOrder(least, most, titles);
    assertThat(query.getParameters()).containsExactlyInAnyOrder(least, most, titles);
    assertThat(query.getParameter("titles")).isSameAs(titles);
    query.setParameter(least, 200).setParameter("titles", List.of("Ash", "Birch", "Chase", "Dusk"));
    assertThat(query.isBound(most)).isFalse();
    assertThat(query.setParameter(most, 300).getResultList()).containsExactly(2L);
    assertThatThrownBy(() -> query.setParameter(cb.parameter(Integer.class), 1))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void queriesOfOneShapeKeepTheirOwnValues() {
    TypedQuery<Book> ash = manager.createQuery(titled("Ash"));
    TypedQuery<Book> dusk = manager.createQuery(titled("Dusk"));

    assertThat(ash.getParameters()).isEmpty();
    assertThat(ash.getSingleResult().id).isEqualTo(1);
    assertThat(dusk.getSingleResult().id).isEqualTo(4);
  }

  private CriteriaQuery<Book> titled(String title) {
    CriteriaQuery<Book> query = cb.createQuery(Book.class);
    return query.where(query.from(Book.class).get(Book_.title).equalTo(title));
  }

  @Test
  void valuesAreNotPartOfThePlan() {
    CriteriaQuery<Book> criteria = cb.createQuery(Book.class);
    TypedQuery<Book> query =
        manager.createQuery(criteria.where(criteria.from(Book.class).get(Book_.id).in(2, 4)));

    assertThat(query.getResultList()).hasSize(2);
    assertThat(Kindred.explain(query).toString()).contains("KeyLookup", "$1");
    assertThat(Kindred.explain(query).entitiesRead()).isEqualTo(2);
  }

  @Test
  void aQueryDoesNotChangeWithItsCriteria() {
    CriteriaQuery<Tuple> criteria = cb.createTupleQuery();
    Root<Book> book = criteria.from(Book.class);
    Selection<String> title = book.get(Book_.title).alias("title");
    CriteriaBuilder.In<Long> ids = cb.in(book.get(Book_.id)).value(1L);
    TypedQuery<Tuple> query = manager.createQuery(criteria.select(cb.tuple(title)).where(ids));
    ids.value(2L);
    title.alias("other");
    book.join(Book_.author).join(Author_.pens);

    assertThat(query.getSingleResult().get("title")).isEqualTo("Ash");
    assertThat(manager.createQuery(criteria).getResultList()).hasSize(4);
  }

  @Test
  void aNamedQueryKeepsItsValuesAndItsForm() {
    CriteriaQuery<Tuple> criteria = cb.createTupleQuery();
    Root<Book> book = criteria.from(Book.class);
    criteria
        .select(cb.tuple(book.get(Book_.title).alias("title")))
        .orderBy(cb.asc(book.get(Book_.id)))
        .where(
            cb.gt(book.get(Book_.pages), 100),
            book.get("genre").equalTo(cb.parameter(Genre.class, "genre")));
    factory.addNamedQuery("first", manager.createQuery(criteria).setMaxResults(1));

    assertThat(factory.getNamedQueries(Tuple.class)).containsOnlyKeys("first");
    assertThat(
            manager
                .createNamedQuery("first", Tuple.class)
                .setParameter("genre", Genre.CRIME)
                .getSingleResult()
                .get("title"))
        .isEqualTo("Chase");
    assertThat(
            ((Tuple)
                    manager
                        .createNamedQuery("first")
                        .setParameter("genre", Genre.POETRY)
                        .getSingleResult())
                .get("title"))
        .isEqualTo("Birch");
  }
}

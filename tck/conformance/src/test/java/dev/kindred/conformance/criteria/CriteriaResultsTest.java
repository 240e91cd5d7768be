package dev.kindred.conformance.criteria;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Tuple;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaSelect;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.LocalDateField;
import jakarta.persistence.criteria.Nulls;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

@SuppressWarnings("deprecation")
class CriteriaResultsTest extends Library {
  record Line(String title, long pages) {}

  record Credit(Author author, Line line) {}

  @Test
  void numbersHaveTheClassOfTheirSignature() {
    assertThat(value(b -> cb.sum(b.get(Book_.pages)))).isEqualTo(100);
    assertThat(value(b -> cb.sumAsLong(b.get(Book_.pages)))).isEqualTo(100L);
    assertThat(value(b -> cb.avg(b.get(Book_.pages)))).isEqualTo(100.0);
    assertThat(value(b -> cb.countDistinct(b))).isEqualTo(1L);
    assertThat(value(b -> cb.diff(1, cb.prod(b.get(Book_.pages), 2)))).isEqualTo(-199);
    assertThat(value(b -> cb.<Number>sum(b.get(Book_.pages), 0.5))).isEqualTo(100.5);
    assertThat(value(b -> cb.quot(b.get(Book_.pages), 8))).isEqualTo(12);
    assertThat(value(b -> cb.mod(b.get(Book_.pages), 7))).isEqualTo(2);
    assertThat(value(b -> cb.sqrt(cb.abs(cb.neg(b.get(Book_.pages)))))).isEqualTo(10.0);
    assertThat((BigDecimal) value(b -> cb.round(b.get(Book_.price), 0))).isEqualByComparingTo("11");
    assertThat(value(b -> cb.toDouble(b.get(Book_.price)))).isEqualTo(10.5);
    assertThat(value(b -> b.get(Book_.pages).as(Long.class))).isEqualTo(100L);
    assertThat(value(b -> cb.literal("12").cast(Integer.class))).isEqualTo(12);
  }

  @Test
  void stringsTimesAndChoices() {
    assertThat(value(b -> cb.concat("<", cb.upper(cb.substring(b.get(Book_.title), 2, 1)))))
        .isEqualTo("<S");
    assertThat(value(b -> cb.trim(CriteriaBuilder.Trimspec.LEADING, 'A', b.get(Book_.title))))
        .isEqualTo("sh");
    assertThat(value(b -> cb.locate(cb.replace(b.get(Book_.title), "s", "hh"), "h", 3)))
        .isEqualTo(3);
    assertThat(
            value(
                b ->
                    cb.function(
                        "lpad", String.class, b.get(Book_.title), cb.literal(4), cb.literal("*"))))
        .isEqualTo("*Ash");
    assertThat(value(b -> cb.function("year", Long.class, b.get(Book_.published))))
        .isEqualTo(2000L);
    assertThat(value(b -> cb.extract(LocalDateField.DAY, b.get(Book_.published)))).isEqualTo(15);
    assertThat(value(b -> cb.localDate())).isInstanceOf(LocalDate.class);
    assertThat(value(b -> cb.nullLiteral(String.class))).isNull();
    assertThat(value(b -> cb.coalesce(cb.nullif(b.get(Book_.title), "Ash"), "none")))
        .isEqualTo("none");
    assertThat(value(b -> cb.selectCase(b.get("genre")).when(Genre.CRIME, 1).otherwise(2)))
        .isEqualTo(2);
    assertThat(
            value(
                b ->
                    cb.selectCase()
                        .when(b.get(Book_.available), Genre.CRIME)
                        .otherwise(Genre.POETRY)))
        .isEqualTo(Genre.CRIME);
    assertThat(value(b -> cb.gt(b.get(Book_.pages), 100))).isEqualTo(false);
    assertThat(value(Root::type)).isEqualTo(Book.class);
  }

  @Test
  void tuples() {
    CriteriaQuery<Tuple> query = cb.createTupleQuery();
    Root<Book> book = query.from(Book.class);
    Expression<Integer> length = cb.length(book.get(Book_.title));
    query
        .select(cb.tuple(book.get(Book_.title).alias("title"), length))
        .where(book.get(Book_.id).equalTo(2));
    Tuple tuple = manager.createQuery(query).getSingleResult();

    assertThat(tuple.get(length)).isEqualTo(5);
    assertThat(tuple.get(book.get(Book_.title))).isEqualTo("Birch");
    assertThat(tuple.get("title", String.class)).isEqualTo("Birch");
    assertThatThrownBy(() -> tuple.get(book)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void multiselectFollowsTheResultClass() {
    assertThat(multiselected(Line.class, "title", "pages")).isEqualTo(new Line("Ash", 100));
    assertThat(multiselected(Object.class, "title", "pages")).isEqualTo(new Object[] {"Ash", 100});
    assertThat(multiselected(Object.class, "title")).isEqualTo("Ash");
    assertThat(multiselected(Object[].class, "title")).containsExactly("Ash");
    assertThat(multiselected(Number[].class, "id", "pages")).containsExactly(1L, 100);
    assertThat(multiselected(Tuple.class, "pages").get("pages")).isEqualTo(100);
    assertThat((Object) multiselected(Map.class, "id", "title"))
        .isEqualTo(Map.of("id", 1L, "title", "Ash"));
    assertThat(multiselected(Long.class, "pages")).isEqualTo(100L);
  }

  private <T> T multiselected(Class<T> type, String... fields) {
    CriteriaQuery<T> query = cb.createQuery(type);
    Root<Book> book = query.from(Book.class);
    query.multiselect(
        Arrays.stream(fields).<Selection<?>>map(field -> book.get(field).alias(field)).toList());
    return manager.createQuery(query.where(book.get(Book_.id).equalTo(1))).getSingleResult();
  }

  @Test
  void constructorsNest() {
    assertThat(
            value(
                b ->
                    cb.construct(
                        Credit.class,
                        b.get(Book_.author),
                        cb.construct(Line.class, b.get(Book_.title), cb.literal(7L)))))
        .isEqualTo(new Credit(manager.find(Author.class, 1L), new Line("Ash", 7)));
  }

  @Test
  void aResultCanRepeatTheValuesOfItsGroupKey() {
    Function<Root<Book>, Expression<Object>> shelf =
        b ->
            cb.selectCase()
                .when(b.get(Book_.id).in(1, 5), "end")
                .otherwise(cb.left(b.get(Book_.title), 1));
    assertThat(
            rows(
                Book.class,
                (b, q) ->
                    q.select(cb.array(shelf.apply(b), cb.count(b)))
                        .groupBy(shelf.apply(b))
                        .having(cb.gt(cb.max(b.get(Book_.pages)), 300))
                        .orderBy(cb.desc(shelf.apply(b)))))
        .containsExactly("end 2", "D 1");
  }

  @Test
  void orderAndDistinct() {
    assertThat(rows(Author.class, (a, q) -> q.orderBy(cb.asc(a.get(Author_.born), Nulls.LAST))))
        .containsExactly("Ann", "Bob", "Cy");
    assertThat(
            rows(
                Author.class,
                (a, q) -> q.orderBy(cb.asc(a.get(Author_.born), Nulls.FIRST).reverse())))
        .containsExactly("Cy", "Bob", "Ann");
    assertThat(
            rows(
                Book.class,
                (b, q) -> q.select(b.get("genre")).distinct(true).orderBy(cb.desc(cb.literal(1)))))
        .containsExactly("CRIME", "POETRY");
  }

  @Test
  void setOperations() {
    assertThat(manager.createQuery(cb.union(upTo(1), upTo(2))).getResultList())
        .containsExactlyInAnyOrder(1L, 2L);
    assertThat(manager.createQuery(cb.unionAll(upTo(1), upTo(2))).getResultList())
        .containsExactlyInAnyOrder(1L, 1L, 2L);
    assertThat(
            manager.createQuery(cb.except(cb.intersect(upTo(3), upTo(4)), upTo(2))).getResultList())
        .containsExactly(3L);
  }

  @Test
  void setOperationsCanKeepRepeats() {
    CriteriaQuery<Long> two = upTo(2);
    CriteriaSelect<Long> twice = cb.unionAll(two, two);
    assertThat(manager.createQuery(cb.exceptAll(twice, upTo(1))).getResultList())
        .containsExactlyInAnyOrder(1L, 2L, 2L);
    assertThat(manager.createQuery(cb.<Long>intersectAll(twice, twice)).getResultList()).hasSize(4);
  }

  private CriteriaQuery<Long> upTo(long last) {
    CriteriaQuery<Long> query = cb.createQuery(Long.class);
    Path<Long> id = query.from(Book.class).get(Book_.id);
    return query.select(id).where(cb.le(id, last));
  }
}

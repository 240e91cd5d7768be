package dev.kindred.conformance.criteria;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaSelect;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import jakarta.persistence.metamodel.SingularAttribute;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BadCriteriaTest extends Library {
  private static void refused(String message, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void unknownNames() {
    Root<Book> book = cb.createQuery().from(Book.class);
    refused("the nearest name is 'title'", () -> book.get("titel"));
    refused("the nearest name is 'books'", () -> book.join("author").fetch("boks"));
    refused("not a ListAttribute", () -> book.join("author").joinList("books"));
    refused("not an entity", () -> cb.createQuery().from(Address.class));
    refused("static metamodel", () -> book.get((SingularAttribute<Book, String>) null));
    refused(
        "the nearest name is 'lower'",
        () -> value(b -> cb.function("lowr", String.class, b.get("title"))));
    refused("no field of Book", () -> value(b -> b.get(withoutTypes(Author_.born))));
    assertThatThrownBy(() -> book.get("title").get("length"))
        .isInstanceOf(IllegalStateException.class);
  }

  @SuppressWarnings("unchecked")
  private static SingularAttribute<Book, ?> withoutTypes(SingularAttribute<?, ?> attribute) {
    return (SingularAttribute<Book, ?>) attribute;
  }

  @Test
  void mistakes() {
    refused("cannot be compared", () -> books(b -> b.get("published").equalTo(3)));
    refused("no number", () -> books(b -> b.get("pages").equalTo("many")));
    refused("not null", () -> cb.and(cb.conjunction(), null));
    refused("nullLiteral", () -> cb.literal(null));
    refused("call from()", () -> manager.createQuery(cb.createQuery()));
    refused("call set()", () -> manager.createQuery(cb.createCriteriaUpdate(Book.class)));
    refused(
        "belongs to another query", () -> books(b -> cb.createQuery().from(Book.class).isNull()));
    refused(
        "used twice",
        () -> value(b -> cb.array(b.get("id").alias("x"), b.get("title").alias("x"))));
    refused("cannot be an item", () -> cb.tuple(cb.array(cb.literal(1))));
    refused("has no constructor", () -> value(b -> cb.construct(Address.class, b.get("id"))));
    CriteriaQuery<String> titles = cb.createQuery(String.class);
    refused(
        "not java.lang.String",
        () -> manager.createQuery(titles.select(titles.from(Book.class).get("published"))));
  }

  @Test
  void longChainsAndListsWork() {
    assertThat(
            books(
                b ->
                    repeated(
                        5_000,
                        cb.disjunction(),
                        (rest, i) -> cb.or(rest, b.get("id").equalTo(4 + i)))))
        .containsExactly(4L, 5L);
    assertThat(
            books(
                b ->
                    repeated(
                        5_000,
                        cb.conjunction(),
                        (rest, i) -> cb.and(b.get("pages").notEqualTo(200 + i), rest))))
        .containsExactly(1L);
    assertThat(books(b -> b.get("id").in(LongStream.range(4, 10_004).boxed().toList())))
        .containsExactly(4L, 5L);
  }

  @Test
  void nestingWorksUpToItsLimit() {
    for (int run = 0; run < 2; run++) {
      assertThat(
              value(
                  b ->
                      repeated(
                          190,
                          (Expression<Integer>) b.get(Book_.pages),
                          (sum, i) -> cb.sum(sum, 1))))
          .isEqualTo(290);
      assertThat(books(b -> alternating(190, b))).containsExactly(1L, 3L);
      assertThat(
              books(
                  b ->
                      repeated(
                          95,
                          cb.isTrue(b.get(Book_.available)),
                          (inner, i) ->
                              cb.exists(cb.createQuery().subquery(Book.class).where(inner)))))
          .containsExactly(1L, 3L);
    }
  }

  private Predicate alternating(int depth, Root<Book> book) {
    return repeated(
        depth,
        cb.isTrue(book.get(Book_.available)),
        (inner, i) ->
            i % 2 == 0
                ? cb.or(inner, cb.lt(book.get("id"), -i))
                : cb.and(inner, cb.gt(book.get("id"), -i)));
  }

  @Test
  void deeperNestingIsRefused() {
    int deep = 50_000;
    String limit = "may nest 200 deep";
    refused(limit, () -> books(b -> alternating(deep, b)));
    refused(
        limit,
        () ->
            value(
                b ->
                    repeated(
                        deep, cb.literal("a"), (text, i) -> cb.coalesce(cb.lower(text), "b"))));
    refused(
        limit,
        () ->
            value(
                b ->
                    BadCriteriaTest.<Selection<?>>repeated(
                        deep, b, (inner, i) -> cb.construct(Object.class, inner))));
    refused(
        "at most 100 sources",
        () ->
            value(
                b ->
                    BadCriteriaTest.<From<?, ?>>repeated(
                        deep, b, (from, i) -> from.join(i % 2 == 0 ? "author" : "books"))));
    refused(
        limit,
        () ->
            value(
                b ->
                    BadCriteriaTest.<Path<?>>repeated(
                        deep, b, (path, i) -> path.get(i % 2 == 0 ? "author" : "books"))));
    refused(
        limit,
        () ->
            books(
                b ->
                    repeated(
                        deep,
                        cb.and(),
                        (inner, i) ->
                            cb.exists(cb.createQuery().subquery(Book.class).where(inner)))));
    CriteriaQuery<Book> all = cb.createQuery(Book.class);
    all.from(Book.class);
    refused(
        limit,
        () ->
            manager.createQuery(
                repeated(deep, (CriteriaSelect<Book>) all, (union, i) -> cb.union(union, all))));
  }

  @Test
  void partsThatDoubleAreRefused() {
    refused(
        "500000 parts",
        () -> books(b -> repeated(60, b.isNull(), (part, i) -> cb.and(part, part))));
    refused(
        "500000 parts",
        () -> value(b -> repeated(60, cb.literal(1), (part, i) -> cb.nullif(part, 2))));
    refused(
        "500000 parts",
        () ->
            value(
                b ->
                    repeated(
                        60,
                        cb.literal(1),
                        (part, i) -> cb.function("NULLIF", Integer.class, part, cb.literal(2)))));
  }

  private static <T> T repeated(int times, T start, BiFunction<T, Integer, T> step) {
    T whole = start;
    for (int i = 0; i < times; i++) {
      whole = step.apply(whole, i);
    }
    return whole;
  }
}

package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChangingClassesTest {
  @Entity(name = "Item")
  static class Before {
    @Id long id;
    int price;
    String label;
    String dropped;
    String tag;
    @ManyToOne Before next;
  }

  @Entity(name = "Item")
  static class After {
    @Id long id;
    BigDecimal price;

    @Column(name = "label")
    String title;

    @ElementCollection List<String> tag;
    int stock;

    @ManyToOne(cascade = ALL)
    After next;

    @Column(name = "next_id", insertable = false, updatable = false)
    Long nextId;
  }

  @Entity
  static class Special extends After {}

  @Entity(name = "Item")
  static class Narrowed {
    @Id long id;
    byte price;
  }

  @Entity(name = "Item")
  static class Constrained {
    @Id long id;

    @Column(unique = true)
    String label;
  }

  @RegisterExtension final Units units = new Units();

  @BeforeEach
  void storeOldItems() {
    units
        .jpa(Before.class)
        .runInTransaction(
            em -> {
              for (int id = 0; id < 1200; id++) {
                Before item = new Before();
                item.id = id;
                item.price = 300;
                item.label = "same";
                item.dropped = "kept";
                item.tag = "one";
                item.next = id == 1 ? em.find(Before.class, 0L) : null;
                em.persist(item);
              }
            });
  }

  @Test
  void fieldsCanBeAddedRemovedWidenedAndRenamedAndSubclassesAdded() {
    units
        .jpa(Special.class)
        .runInTransaction(
            em -> {
              After item = em.find(After.class, 1L);
              assertThat(List.of(item.price, item.title, item.tag, item.stock, item.nextId))
                  .containsExactly(new BigDecimal(300), "same", List.of("one"), 0, 0L);
              assertThat(item).isExactlyInstanceOf(After.class);
              item.title = "changed";
            });
    units
        .jpa(Before.class)
        .runInTransaction(
            em ->
                assertThat(em.find(Before.class, 1L))
                    .extracting(item -> item.label, item -> item.dropped)
                    .containsExactly("changed", "kept"));
  }

  @Test
  void queriesSeeTheValuesThatAddedFieldsLoadAs() {
    units
        .jpa(After.class)
        .runInTransaction(
            em -> {
              assertThat(
                      em.createQuery("select count(i) from Item i where i.stock = 0")
                          .getSingleResult())
                  .isEqualTo(1200L);
              assertThat(
                      em.createQuery("select i.id from Item i where i.nextId = 0")
                          .getSingleResult())
                  .isEqualTo(1L);
            });
  }

  @Test
  void aChangeThatTheDataDoesNotFitNamesTheFieldAndKey() {
    assertThatThrownBy(
            () -> units.jpa(Narrowed.class).runInTransaction(em -> em.find(Narrowed.class, 7L)))
        .hasMessageContainingAll("Narrowed.price", "/Item:7");
    assertThatThrownBy(() -> units.jpa(Constrained.class))
        .hasMessageContainingAll("label", "/Item:");
  }
}

package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static jakarta.persistence.FetchType.EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.PostLoad;
import jakarta.persistence.PostUpdate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LargeCollectionsTest {
  private static final AtomicInteger TOUCHED = new AtomicInteger();

  @MappedSuperclass
  static class Counted {
    @Id @GeneratedValue Long id;

    @PostLoad
    @PostUpdate
    void count() {
      TOUCHED.incrementAndGet();
    }
  }

  @Entity
  static class Child extends Counted {
    @ManyToOne Owner owner;
  }

  @Entity
  static class Step extends Counted {}

  @Entity
  static class Tag extends Counted {}

  @Entity
  static class Owner {
    @Id long id;

    @OneToMany(mappedBy = "owner", cascade = ALL)
    Set<Child> children = new HashSet<>();

    @OneToMany(cascade = ALL)
    @OrderColumn
    List<Step> steps = new ArrayList<>();

    @ManyToMany(cascade = CascadeType.PERSIST)
    List<Tag> tags = new ArrayList<>();

    void grow() {
      Child child = new Child();
      child.owner = this;
      children.add(child);
      steps.add(new Step());
      tags.add(new Tag());
    }
  }

  @Entity
  static class Shelf {
    @Id long id;
    boolean wanted;

    @OneToMany(cascade = ALL, fetch = EAGER)
    List<Book> books = new ArrayList<>();

    @OneToMany(mappedBy = "shelf", fetch = EAGER)
    List<Label> labels;
  }

  @Entity
  static class Book {
    @Id long id;
  }

  @Entity
  static class Label {
    @Id long id;
    @ManyToOne Shelf shelf;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Owner.class, Shelf.class);

  @Test
  void addingMembersLoadsAndRewritesNoneOfTheOthers() {
    Owner owner = new Owner();
    IntStream.range(0, 1000).forEach(i -> owner.grow());
    factory.runInTransaction(
        em -> {
          em.persist(owner);
          Collections.reverse(owner.steps);
        });
    TOUCHED.set(0);
    factory.runInTransaction(
        em -> {
          em.find(Owner.class, 0L).grow();
          em.flush();
          em.find(Owner.class, 0L).grow();
        });
    assertThat(TOUCHED).hasValue(0);
    factory.runInTransaction(
        em -> {
          Owner found = em.find(Owner.class, 0L);
          assertThat(List.of(found.children, found.steps, found.tags))
              .allMatch(members -> members.size() == 1002);
          assertThat(found.steps.subList(999, 1002))
              .extracting(step -> step.id)
              .containsExactly(1L, 1001L, 1002L);
        });
  }

  @Test
  void aSetStillKnowsItsStoredMembers() {
    Owner owner = new Owner();
    owner.grow();
    factory.runInTransaction(em -> em.persist(owner));
    factory.runInTransaction(
        em -> {
          Set<Child> children = em.find(Owner.class, 0L).children;
          assertThat(children.add(em.find(Child.class, 1L))).isFalse();
          assertThat(children).hasSize(1);
        });
  }

  @Test
  void theEagerCollectionsOfScatteredResultsGetTheirOwnMembers() {
    Random random = new Random(3);
    Map<Long, List<Long>> expected = new HashMap<>();
    factory.runInTransaction(
        em -> {
          for (long id = 0; id < 120; id++) {
            Shelf shelf = new Shelf();
            shelf.id = id;
            shelf.wanted = random.nextInt(4) == 0;
            List<Long> members =
                LongStream.range(id * 100, id * 100 + random.nextInt(25)).boxed().toList();
            for (long member : members) {
              Book book = new Book();
              Label label = new Label();
              book.id = member;
              label.id = member;
              label.shelf = shelf;
              shelf.books.add(book);
              em.persist(label);
            }
            em.persist(shelf);
            expected.put(id, members);
          }
        });
    assertThat(
            factory.<List<Shelf>>callInTransaction(
                em ->
                    em.createQuery("select s from Shelf s where s.wanted = true", Shelf.class)
                        .getResultList()))
        .hasSizeGreaterThan(20)
        .allSatisfy(
            shelf -> {
              assertThat(shelf.books).extracting(book -> book.id).isEqualTo(expected.get(shelf.id));
              assertThat(shelf.labels)
                  .extracting(label -> label.id)
                  .isEqualTo(expected.get(shelf.id));
            });
  }
}

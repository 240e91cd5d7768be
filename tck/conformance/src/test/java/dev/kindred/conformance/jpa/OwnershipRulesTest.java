package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.Parent;
import dev.kindred.conformance.Units;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.RollbackException;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OwnershipRulesTest {
  @Entity
  static class Person {
    @Id long id;

    @OneToMany(mappedBy = "person", cascade = CascadeType.ALL)
    List<Assignment> assignments = new ArrayList<>();
  }

  @Entity
  static class Project {
    @Id long id;

    @OneToMany(mappedBy = "project", cascade = CascadeType.ALL)
    List<Assignment> assignments = new ArrayList<>();
  }

  @Entity
  static class Assignment {
    @Id long id;
    @ManyToOne Person person;
    @ManyToOne Project project;
  }

  @Entity
  static class Folder {
    @Id String name;
    @Parent @ManyToOne Folder parent;

    @OneToMany(mappedBy = "parent")
    List<Folder> children = new ArrayList<>();

    Folder(String name, Folder parent) {
      this.name = name;
      this.parent = parent;
    }
  }

  @Entity
  static class Book {
    @Id @GeneratedValue Key key;

    @OneToMany(mappedBy = "book", cascade = CascadeType.ALL)
    List<Chapter> chapters = new ArrayList<>();
  }

  @Entity
  static class Chapter {
    @Id @GeneratedValue Key key;
    @ManyToOne Book book;
  }

  @Entity(name = "Team")
  static class OwningTeam {
    @Id long id;

    @OneToMany(cascade = CascadeType.ALL)
    List<Player> players = new ArrayList<>();
  }

  @Entity(name = "Team")
  static class ReferringTeam {
    @Id long id;

    @OneToMany(cascade = CascadeType.PERSIST)
    List<Player> players = new ArrayList<>();
  }

  @Entity
  static class Player {
    @Id @GeneratedValue Long id;
  }

  @Entity
  static class Purchase {
    @Id long id;

    @OneToOne(mappedBy = "purchase", cascade = CascadeType.ALL)
    Receipt receipt;

    @OneToMany(mappedBy = "purchase", cascade = CascadeType.ALL)
    Set<Line> lines = new HashSet<>();
  }

  @Entity
  static class Receipt {
    @Id @GeneratedValue Long id;

    @OneToOne(optional = false)
    Purchase purchase;
  }

  @Entity
  @Table(uniqueConstraints = @UniqueConstraint(columnNames = {"purchase_id", "line_number"}))
  static class Line {
    @Id @GeneratedValue Long id;
    int lineNumber;
    @ManyToOne Purchase purchase;
  }

  @RegisterExtension final Units units = new Units();

  @Test
  void aClassWithSeveralCandidateOwnersIsARootThatLoadsFromBoth() {
    EntityManagerFactory factory = units.jpa(Person.class, Project.class, Assignment.class);
    factory.runInTransaction(
        em -> {
          Assignment assignment = new Assignment();
          assignment.person = new Person();
          assignment.project = new Project();
          assignment.person.assignments.add(assignment);
          em.persist(assignment.person);
          em.persist(assignment.project);
          assertThat(Kindred.keyOf(em, assignment)).hasToString("/Assignment:0");
        });
    factory.runInTransaction(
        em ->
            assertThat(em.find(Person.class, 0L).assignments)
                .hasSize(1)
                .isEqualTo(em.find(Project.class, 0L).assignments));
  }

  @Test
  void parentMakesATreeWhoseNodesCanChangePlaces() {
    EntityManagerFactory factory = tree();
    factory.runInTransaction(
        em -> {
          em.find(Folder.class, "a").parent = em.find(Folder.class, "c");
          em.find(Folder.class, "b").parent = null;
          assertThat(Kindred.keyOf(em, em.find(Folder.class, "a")))
              .hasToString("/Folder:\"b\"/Folder:\"c\"/Folder:\"a\"");
        });
    factory.runInTransaction(
        em ->
            assertThat(em.find(Folder.class, "b").children)
                .extracting(folder -> folder.name)
                .containsExactly("c"));
  }

  @Test
  void aTreeRefusesCyclesAndStrandedChildren() {
    EntityManagerFactory factory = tree();
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> em.find(Folder.class, "a").parent = em.find(Folder.class, "c")))
        .isInstanceOf(RollbackException.class);
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.remove(em.find(Folder.class, "b"))))
        .hasMessageContaining("/Folder:\"c\"");
  }

  private EntityManagerFactory tree() {
    EntityManagerFactory factory = units.jpa(Folder.class);
    Folder a = new Folder("a", null);
    Folder b = new Folder("b", a);
    factory.runInTransaction(em -> List.of(new Folder("c", b), b, a).forEach(em::persist));
    return factory;
  }

  @Test
  void aKeyIdNamesItsOwnerAndCannotMove() {
    EntityManagerFactory factory = units.jpa(Book.class, Chapter.class);
    Chapter chapter = new Chapter();
    chapter.book = new Book();
    chapter.book.chapters.add(chapter);
    factory.runInTransaction(em -> em.persist(chapter.book));
    assertThat(chapter.key).hasToString("/Book:1/Chapter:1");
    assertThatThrownBy(
            () -> factory.runInTransaction(em -> em.find(Chapter.class, chapter.key).book = null))
        .hasMessageContaining("cannot get another owner");
  }

  @Test
  void droppingACascadeKeepsStoredChildren() {
    OwningTeam team = new OwningTeam();
    team.players.add(new Player());
    units.jpa(OwningTeam.class, Player.class).runInTransaction(em -> em.persist(team));
    EntityManagerFactory later = units.jpa(ReferringTeam.class, Player.class);
    later.runInTransaction(em -> assertThat(em.find(ReferringTeam.class, 0L).players).hasSize(1));
    later.runInTransaction(em -> em.remove(em.find(ReferringTeam.class, 0L)));
    later.runInTransaction(
        em -> assertThat(Kindred.keyOf(em, em.find(Player.class, 1L))).hasToString("/Player:1"));
  }

  @Test
  void addingACascadeKeepsStoredReferences() {
    ReferringTeam team = new ReferringTeam();
    team.players.add(new Player());
    units.jpa(ReferringTeam.class, Player.class).runInTransaction(em -> em.persist(team));
    units
        .jpa(OwningTeam.class, Player.class)
        .runInTransaction(em -> assertThat(em.find(OwningTeam.class, 0L).players).hasSize(1));
  }

  @Test
  void constraintsOnTheOwnerColumnHold() {
    EntityManagerFactory factory = units.jpa(Purchase.class, Receipt.class, Line.class);
    Consumer<EntityManager> addLine =
        em -> {
          Line line = new Line();
          line.purchase = em.getReference(Purchase.class, 0L);
          em.persist(line);
        };
    Consumer<EntityManager> addReceipt =
        em -> {
          Receipt receipt = new Receipt();
          receipt.purchase = em.getReference(Purchase.class, 0L);
          em.persist(receipt);
        };
    factory.runInTransaction(em -> em.persist(new Purchase()));
    factory.runInTransaction(addLine.andThen(addReceipt));
    factory.runInTransaction(
        em ->
            assertThat(Kindred.keyOf(em, em.find(Purchase.class, 0L).receipt))
                .hasToString("/Purchase:0/Receipt:1"));
    assertThatThrownBy(() -> factory.runInTransaction(addLine)).hasMessageContaining("lineNumber");
    assertThatThrownBy(() -> factory.runInTransaction(addReceipt)).hasMessageContaining("purchase");
    assertThatThrownBy(() -> factory.runInTransaction(em -> em.persist(new Receipt())))
        .hasMessageContaining("Receipt.purchase");
  }
}

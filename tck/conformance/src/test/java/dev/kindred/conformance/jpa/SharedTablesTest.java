package dev.kindred.conformance.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.JoinTable;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** In SQL, mappings that name one table see each other's rows. */
class SharedTablesTest {
  @Entity
  static class Reader {
    @Id long id;

    @ManyToMany
    @JoinTable(
        name = "seats",
        joinColumns = @JoinColumn(name = "reader"),
        inverseJoinColumns = @JoinColumn(name = "club"))
    Set<Club> clubs = new HashSet<>();

    @ManyToMany
    @JoinTable(
        name = "follows",
        joinColumns = @JoinColumn(name = "fan"),
        inverseJoinColumns = @JoinColumn(name = "idol"))
    Set<Reader> idols = new HashSet<>();

    @ManyToMany
    @JoinTable(
        name = "follows",
        joinColumns = @JoinColumn(name = "idol"),
        inverseJoinColumns = @JoinColumn(name = "fan"))
    Set<Reader> fans = new HashSet<>();

    @ManyToOne
    @JoinTable(
        name = "staff",
        joinColumns = @JoinColumn(name = "reader", insertable = false, updatable = false))
    Club employer;
  }

  @Entity
  static class Club {
    @Id long id;

    @ManyToMany
    @JoinTable(
        name = "SEATS",
        joinColumns = @JoinColumn(name = "club"),
        inverseJoinColumns = @JoinColumn(name = "reader"))
    List<Reader> readers = new ArrayList<>();

    @OneToMany
    @JoinTable(name = "staff", inverseJoinColumns = @JoinColumn(name = "reader"))
    List<Reader> staff = new ArrayList<>();
  }

  @Entity
  @Table(name = "seats")
  static class Seat {
    @Id long id;
  }

  @Entity
  @Table(name = "seats")
  static class SeatSummary {
    @Id long id;
  }

  @Entity
  static class Hall {
    @Id long id;

    @OneToMany
    @JoinColumn(name = "hall")
    List<Seat> seats;

    @OneToMany
    @JoinColumn(name = "hall", insertable = false, updatable = false)
    List<Seat> sorted;
  }

  @Entity
  static class Author {
    @Id long id;

    @ElementCollection
    @CollectionTable(name = "mails", uniqueConstraints = @UniqueConstraint(columnNames = "mail"))
    @Column(name = "mail")
    Set<String> mails = new HashSet<>(Set.of("a@example.org"));
  }

  @Entity
  @Table(name = "mails")
  static class Mail {
    @Id long id;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Reader.class, Club.class);

  @BeforeEach
  void store() {
    Reader other = new Reader();
    other.id = 1;
    factory.runInTransaction(
        manager -> List.of(new Reader(), other, new Club()).forEach(manager::persist));
  }

  private static Reader reader(EntityManager manager, long id) {
    return manager.find(Reader.class, id);
  }

  private static Club club(EntityManager manager) {
    return manager.find(Club.class, 0L);
  }

  private void assertSeated(Long... readers) {
    factory.runInTransaction(
        manager -> {
          assertThat(club(manager).readers)
              .extracting(reader -> reader.id)
              .containsExactlyInAnyOrder(readers);
          assertThat(
                  manager
                      .createQuery("select r.id from Reader r join r.clubs c", Long.class)
                      .getResultList())
              .containsExactlyInAnyOrder(readers);
        });
  }

  @Test
  void eitherEndOfAJoinTableChangesIt() {
    factory.runInTransaction(manager -> reader(manager, 0).clubs.add(club(manager)));
    factory.runInTransaction(manager -> club(manager).readers.add(reader(manager, 1)));
    assertSeated(0L, 1L);
    factory.runInTransaction(manager -> reader(manager, 1).clubs.clear());
    assertSeated(0L);
    factory.runInTransaction(manager -> manager.remove(reader(manager, 0)));
    assertSeated();
  }

  @Test
  void aNewObjectIsLinkedOnceIfBothEndsNameEachOther() {
    factory.runInTransaction(
        manager -> {
          Reader reader = new Reader();
          reader.id = 2;
          reader.clubs.add(club(manager));
          club(manager).readers.add(reader);
          manager.persist(reader);
        });
    assertSeated(2L);
  }

  @Test
  void theColumnsTellTheEndsOfOneClassApart() {
    factory.runInTransaction(manager -> reader(manager, 0).fans.add(reader(manager, 1)));
    factory.runInTransaction(
        manager -> {
          assertThat(reader(manager, 1).idols).containsExactly(reader(manager, 0));
          assertThat(reader(manager, 1).fans).isEmpty();
        });
  }

  @Test
  void aReadOnlyEndFollows() {
    factory.runInTransaction(manager -> club(manager).staff.add(reader(manager, 1)));
    factory.runInTransaction(
        manager -> assertThat(reader(manager, 1).employer).isSameAs(club(manager)));
  }

  @Test
  void whatCannotBeSharedIsRefused() {
    assertThatThrownBy(() -> units.jpa(Reader.class, Seat.class))
        .hasMessageContainingAll("Reader.clubs", "Seat", "one-to-many");
    assertThatThrownBy(() -> units.jpa(Hall.class))
        .hasMessageContainingAll("Hall.seats", "Hall.sorted");
  }

  @Test
  void aReadThatWouldMissTheRowsOfAnotherClassOnItsTableIsRefused() {
    EntityManagerFactory seats = units.jpa(Seat.class, SeatSummary.class);
    seats.runInTransaction(
        manager -> {
          assertThat(manager.find(SeatSummary.class, 0L)).isNull();
          manager.persist(new Seat());
        });
    try (EntityManager manager = seats.createEntityManager()) {
      assertThat(manager.createQuery("from Seat").getResultList()).hasSize(1);
      assertThatThrownBy(() -> manager.find(SeatSummary.class, 0L))
          .hasMessageContainingAll("SeatSummary", "seats");
      assertThatThrownBy(manager.createQuery("select count(s) from SeatSummary s")::getSingleResult)
          .hasMessageContaining("cannot share its rows");
    }
  }

  @Test
  void aFindMissesNothingWhileOnlyItsOwnClassHasTheId() {
    EntityManagerFactory seats = units.jpa(Seat.class, SeatSummary.class);
    SeatSummary summary = new SeatSummary();
    summary.id = 1;
    seats.runInTransaction(manager -> List.of(new Seat(), summary).forEach(manager::persist));
    try (EntityManager manager = seats.createEntityManager()) {
      assertThat(manager.find(SeatSummary.class, 1L)).isNotNull();
      assertThat(manager.find(SeatSummary.class, 2L)).isNull();
      assertThatThrownBy(() -> manager.find(Seat.class, 1L)).hasMessageContaining("SeatSummary");
    }
  }

  @Test
  void aCollectionTableMakesItsElementsUnique() {
    EntityManagerFactory authors = units.jpa(Author.class, Mail.class);
    authors.runInTransaction(manager -> manager.persist(new Author()));
    assertThatThrownBy(() -> authors.runInTransaction(manager -> manager.find(Mail.class, 1L)))
        .hasMessageContaining("Author.mails");
    Author second = new Author();
    second.id = 1;
    assertThatThrownBy(() -> authors.runInTransaction(manager -> manager.persist(second)))
        .hasMessageContaining("mails");
  }
}

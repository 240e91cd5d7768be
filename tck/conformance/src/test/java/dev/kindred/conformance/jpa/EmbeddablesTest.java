package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.AssociationOverride;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderBy;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.SecondaryTable;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddablesTest {
  @Embeddable
  record Point(int x, Integer y) {}

  @Embeddable
  static class Address {
    String city;
    Point at;

    @ManyToOne(cascade = CascadeType.PERSIST)
    Country country;

    Address() {}

    Address(String city, Point at, Country country) {
      this.city = city;
      this.at = at;
      this.country = country;
    }
  }

  @Embeddable
  record Contact(
      @ElementCollection Set<String> phones,
      @OneToMany(cascade = ALL, orphanRemoval = true) List<Note> notes,
      @OneToOne(cascade = ALL) Desk desk) {}

  @Embeddable
  static class Range<T> {
    T low;
    T high;
  }

  @Entity
  static class Country {
    @Id String code;

    Country() {}

    Country(String code) {
      this.code = code;
    }
  }

  @Entity
  static class Note {
    @Id @GeneratedValue Long id;
    String text;
  }

  @Entity
  static class Desk {
    @Id int id;

    @OneToOne(mappedBy = "contact.desk")
    Person user;
  }

  public static class Reversed implements AttributeConverter<String, String> {
    @Override
    public String convertToDatabaseColumn(String text) {
      return text == null ? null : new StringBuilder(text).reverse().toString();
    }

    @Override
    public String convertToEntityAttribute(String text) {
      return convertToDatabaseColumn(text);
    }
  }

  @Entity
  @SecondaryTable(name = "extra")
  @Table(indexes = @jakarta.persistence.Index(columnList = "work_city desc, id"))
  static class Person {
    @Id long id;
    @Version int version;
    Address home;

    @AttributeOverride(name = "city", column = @Column(name = "work_city", table = "extra"))
    @AssociationOverride(name = "country", joinColumns = @JoinColumn(name = "work_country"))
    @Convert(attributeName = "city", converter = Reversed.class)
    Address work;

    Contact contact;
    Range<LocalDate> away;
    @ElementCollection @OrderColumn List<Address> past = new ArrayList<>();

    @ElementCollection
    @OrderBy("x desc, y")
    List<Point> sorted = new ArrayList<>();

    @ElementCollection Set<Point> visited = new HashSet<>();
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = units.jpa(Person.class);

  private void change(Consumer<Person> change) {
    factory.runInTransaction(em -> change.accept(em.find(Person.class, 0L)));
  }

  private Object stored(String property) {
    return Kindred.datastore(factory).get(Key.of("Person", 0)).get(property);
  }

  @BeforeEach
  void storeAPerson() {
    Person person = new Person();
    Country norway = new Country("NO");
    person.home = new Address("Oslo", new Point(1, 2), norway);
    person.work = new Address("Bergen", null, null);
    person.contact = new Contact(Set.of("1"), List.of(new Note()), new Desk());
    person.away = new Range<>();
    person.away.low = LocalDate.EPOCH;
    person.past.addAll(
        Arrays.asList(
            new Address("Rome", null, new Country("IT")),
            null,
            new Address(null, new Point(3, null), null)));
    person.sorted.addAll(List.of(new Point(1, 1), new Point(2, 5), new Point(2, 4)));
    person.visited.addAll(person.sorted);
    factory.runInTransaction(em -> em.persist(person));
  }

  @Test
  void recordsGenericsAndOverridesRoundTrip() {
    change(
        person -> {
          assertThat(person.home.at).isEqualTo(new Point(1, 2));
          assertThat(person.home.country.code).isEqualTo("NO");
          assertThat(person.work.city).isEqualTo("Bergen");
          assertThat(person.work.at).isNull();
          assertThat(person.away.low).isEqualTo(LocalDate.EPOCH);
          assertThat(person.contact.phones()).containsExactly("1");
          assertThat(person.contact.desk().user).isSameAs(person);
        });
    assertThat(stored("work.city")).isEqualTo("negreB");
  }

  @Test
  void aCollectionIsStoredAsParallelLists() {
    assertThat(stored("past")).isEqualTo(Arrays.asList(true, null, true));
    assertThat(stored("past.city")).isEqualTo(Arrays.asList("Rome", null, null));
    assertThat(stored("past.at.x")).isEqualTo(Arrays.asList(null, null, 3L));
    assertThat(stored("past.country"))
        .isEqualTo(Arrays.asList(Key.of("Country", "IT"), null, null));
    change(
        person -> {
          assertThat(person.past.get(0).country.code).isEqualTo("IT");
          assertThat(person.past.get(1)).isNull();
          assertThat(person.past.get(2).at).isEqualTo(new Point(3, null));
        });
  }

  @Test
  void sortingOnLoadAndMergingChangeNothing() {
    change(
        person ->
            assertThat(person.sorted)
                .containsExactly(new Point(2, 4), new Point(2, 5), new Point(1, 1)));
    Person detached = factory.callInTransaction(em -> em.find(Person.class, 0L));
    detached.visited = new LinkedHashSet<>(detached.sorted);
    factory.runInTransaction(em -> em.merge(detached));
    assertThat(stored("version")).isEqualTo(0L);
    change(person -> assertThat(person.contact.notes()).hasSize(1));
  }

  @Test
  void changesInsideElementsAreStoredAndCascade() {
    change(person -> person.past.get(2).country = new Country("SE"));
    change(person -> assertThat(person.past.get(2).country.code).isEqualTo("SE"));
    assertThat(stored("version")).isEqualTo(1L);
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> {
                      em.remove(em.find(Country.class, "SE"));
                    }))
        .hasMessageContaining("past.country");
  }

  @Test
  void anEmbeddedRelationOwnsItsMembers() {
    factory.runInTransaction(
        em ->
            assertThat(Kindred.keyOf(em, em.find(Note.class, 1L))).hasToString("/Person:0/Note:1"));
    change(person -> person.contact.notes().add(new Note()));
    change(person -> person.contact.notes().remove(0));
    factory.runInTransaction(
        em -> {
          assertThat(em.find(Note.class, 1L)).isNull();
          assertThat(em.find(Note.class, 2L)).isNotNull();
          em.remove(em.find(Person.class, 0L));
        });
    factory.runInTransaction(em -> assertThat(em.find(Note.class, 2L)).isNull());
  }

  @Test
  void aMergeReachesEntitiesInsideEmbeddedObjects() {
    Person detached =
        factory.callInTransaction(
            em -> {
              Person person = em.find(Person.class, 0L);
              assertThat(person.contact.notes()).hasSize(1);
              return person;
            });
    detached.contact.notes().get(0).text = "merged";
    detached.work.country = new Country("IT");
    factory.runInTransaction(
        em -> assertThat(em.merge(detached).work.country).isSameAs(em.find(Country.class, "IT")));
    change(person -> assertThat(person.contact.notes().get(0).text).isEqualTo("merged"));
  }
}

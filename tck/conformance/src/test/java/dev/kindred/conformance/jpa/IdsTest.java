package dev.kindred.conformance.jpa;

import static jakarta.persistence.CascadeType.ALL;
import static jakarta.persistence.FetchType.LAZY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IdsTest {
  record Name(String first, String last) {}

  @Entity
  @IdClass(Name.class)
  static class Person {
    @Id String last;
    @Id String first;

    @OneToMany(mappedBy = "parent", cascade = ALL)
    List<Child> children = new ArrayList<>();

    Person() {}

    Person(String first, String last) {
      this.first = first;
      this.last = last;
    }
  }

  static class ChildId {
    int number;
    Name parent;
  }

  @Entity
  @IdClass(ChildId.class)
  static class Child {
    @Id int number;
    @Id @ManyToOne Person parent;
  }

  @Entity
  @IdClass(Name.class)
  static class History {
    @Id @OneToOne Person patient;
  }

  @Entity
  static class Account {
    @Id @GeneratedValue Long id;

    @OneToOne(mappedBy = "account", cascade = ALL)
    Profile profile;
  }

  @Entity
  static class Profile {
    @Id Long id;

    @MapsId
    @OneToOne(fetch = LAZY)
    @JoinColumn(name = "id")
    Account account;

    String bio;
  }

  @Entity
  static class Avatar {
    @Id @OneToOne Account account;
  }

  @Embeddable
  record LineId(long accountId, LocalDate day) {}

  @Entity
  static class Line {
    @EmbeddedId LineId id;

    @MapsId("accountId")
    @ManyToOne
    Account account;
  }

  @Embeddable
  static class GrantId {
    @ManyToOne Account account;
    String right;
  }

  @Entity
  static class Grant {
    @EmbeddedId GrantId id;
  }

  @Entity
  static class Price {
    @Id BigDecimal amount;
  }

  @Entity
  static class Moment {
    @Id Date at;
  }

  @Entity
  static class Small {
    @Id int id;
  }

  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory =
      units.jpa(
          Person.class,
          History.class,
          Avatar.class,
          Line.class,
          Grant.class,
          Price.class,
          Moment.class,
          Small.class);

  private String persist(Object object) {
    return factory.callInTransaction(
        em -> {
          em.persist(object);
          return Kindred.keyOf(em, object).toString();
        });
  }

  private <T> T find(Class<T> type, Object id) {
    return factory.callInTransaction(em -> em.find(type, id));
  }

  @Test
  void anyTwoCompositeIdsHaveDifferentKeysAndComeBack() {
    Random random = new Random(7);
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(4), 0, 3)
                .mapToObj(i -> ",\\a".substring(i, i + 1))
                .collect(Collectors.joining());
    Set<Name> names =
        Stream.generate(() -> new Name(text.get(), text.get()))
            .limit(400)
            .collect(Collectors.toSet());
    factory.runInTransaction(
        em -> names.forEach(name -> em.persist(new Person(name.first(), name.last()))));
    factory.runInTransaction(
        em ->
            names.forEach(
                name -> {
                  Person hollow = em.getReference(Person.class, name);
                  assertThat(new Name(hollow.first, hollow.last))
                      .isEqualTo(name)
                      .isEqualTo(factory.getPersistenceUnitUtil().getIdentifier(hollow));
                  assertThat(em.find(Person.class, name)).isSameAs(hollow);
                }));
  }

  @Test
  void aChildsIdHoldsItsOwnersAndItsPartsAreProperties() {
    Person ann = new Person("Ann", "Lee");
    Child child = new Child();
    child.number = 7;
    child.parent = ann;
    ann.children.add(child);
    assertThat(persist(ann)).isEqualTo("/Person:\"Ann,Lee\"");
    assertThat(
            Kindred.datastore(factory)
                .get(Key.of("Person", "Ann,Lee").child("Child", "7,Ann,Lee"))
                .get("number"))
        .isEqualTo(7L);
    ChildId id = new ChildId();
    id.number = 7;
    id.parent = new Name("Ann", "Lee");
    assertThat(find(Child.class, id).parent.last).isEqualTo("Lee");
    History history = new History();
    history.patient = ann;
    factory.runInTransaction(em -> em.merge(history));
    assertThat(find(History.class, id.parent).patient.first).isEqualTo("Ann");
  }

  @Test
  void aMappedIdFollowsAGeneratedOneFromEitherSide() {
    Account account = new Account();
    account.profile = new Profile();
    account.profile.account = account;
    persist(account);
    Profile second = new Profile();
    second.account = new Account();
    assertThat(persist(second)).isEqualTo("/Account:2/Profile:2");
    Account third = new Account();
    third.profile = new Profile();
    third.profile.account = third;
    third.profile.bio = "merged";
    factory.runInTransaction(em -> em.merge(third));
    assertThat(find(Account.class, 1L).profile.id).isOne();
    assertThat(find(Profile.class, 3L).bio).isEqualTo("merged");
  }

  @Test
  void relationsCanBeTheIdOrLieInIt() {
    Account account = new Account();
    persist(account);
    Avatar avatar = new Avatar();
    avatar.account = account;
    Line line = new Line();
    line.id = new LineId(0, LocalDate.EPOCH);
    line.account = account;
    Grant grant = new Grant();
    grant.id = new GrantId();
    grant.id.account = account;
    grant.id.right = "read";
    assertThat(Stream.of(avatar, line, grant).map(this::persist))
        .containsExactly("/Avatar:1", "/Line:\"1,1970-01-01\"", "/Grant:\"1,read\"");
    assertThat(find(Avatar.class, 1L).account.id).isOne();
    assertThat(find(Line.class, new LineId(1, LocalDate.EPOCH)).account.id).isOne();
    assertThat(find(Grant.class, grant.id).id.account.id).isOne();
  }

  @Test
  void decimalsAndDatesAreIdsByValue() {
    Price price = new Price();
    price.amount = new BigDecimal("100.50");
    Moment moment = new Moment();
    moment.at = new Date(1);
    assertThat(Stream.of(price, moment).map(this::persist))
        .containsExactly("/Price:\"100.5\"", "/Moment:\"1970-01-01T00:00:00.001Z\"");
    assertThat(find(Price.class, new BigDecimal("100.500")).amount).hasToString("100.50");
    assertThat(find(Moment.class, new Date(1)).at).isEqualTo(moment.at);
  }

  @Test
  void wrongIncompleteAndChangedIdsAreRefused() {
    assertThatThrownBy(() -> find(Person.class, "Ann"))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> find(Small.class, 1L)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> persist(new Person("Ann", null)))
        .hasMessageContaining("part of the id");
    persist(new Person("Ann", "Lee"));
    assertThatThrownBy(
            () ->
                factory.runInTransaction(
                    em -> em.find(Person.class, new Name("Ann", "Lee")).last = "Ng"))
        .hasMessageContaining("had its id changed");
  }
}

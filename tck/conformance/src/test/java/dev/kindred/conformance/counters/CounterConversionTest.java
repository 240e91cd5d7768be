package dev.kindred.conformance.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.ShardedCounter;
import dev.kindred.conformance.Units;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Table;
import jakarta.persistence.UniqueConstraint;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Adding {@code @ShardedCounter} to a field with stored values, and removing it. */
class CounterConversionTest {
  @Entity(name = "Poll")
  @Table(indexes = @Index(columnList = "votes"))
  static class Plain {
    @Id long id;
    long votes;

    Plain() {}

    Plain(long id) {
      this.id = id;
      this.votes = id;
    }
  }

  @Entity(name = "Poll")
  @Table(indexes = @Index(columnList = "votes"))
  static class Sharded {
    @Id long id;
    @ShardedCounter long votes;
  }

  @Entity(name = "Poll")
  static class WithoutVotes {
    @Id long id;
  }

  @Entity(name = "Poll")
  static class UniquePlain {
    @Id long id;

    @Column(unique = true)
    long votes;
  }

  @Entity(name = "Poll")
  @Table(uniqueConstraints = @UniqueConstraint(columnNames = "votes"))
  static class UniqueSharded {
    @Id long id;
    @ShardedCounter long votes;
  }

  @Order(1)
  @RegisterExtension
  final Cluster cluster = new Cluster();

  @Order(2)
  @RegisterExtension
  final Units units = new Units();

  private static EntityManagerFactory filled(EntityManagerFactory factory, int polls) {
    factory.runInTransaction(
        em -> LongStream.range(0, polls).mapToObj(Plain::new).forEach(em::persist));
    return factory;
  }

  private static void raiseAll(EntityManagerFactory factory) {
    factory.runInTransaction(
        em -> em.createQuery("update Poll set votes = votes + 1").executeUpdate());
  }

  /** Checks that each poll has its id plus something, as a value and to a filter. */
  private static void assertVotes(EntityManagerFactory factory, int polls, long raised) {
    factory.runInTransaction(
        em -> {
          assertThat(em.createQuery("select votes - id from Poll", Long.class).getResultList())
              .hasSize(polls)
              .containsOnly(raised);
          assertThat(
                  em.createQuery("select id from Poll where votes = 7", Long.class).getResultList())
              .containsExactly(7 - raised);
        });
    assertThat(
            Kindred.datastore(factory)
                .query(Query.kind("Poll").filter(Filter.eq("votes", 7)))
                .toList())
        .singleElement()
        .matches(poll -> poll.key().id() == 7 - raised);
  }

  private static void assertLayout(EntityManagerFactory factory, int polls, boolean sharded) {
    Datastore datastore = Kindred.datastore(factory);
    assertThat(datastore.query(Query.kind("Poll")).toList())
        .allMatch(poll -> poll.has("votes") != sharded);
    assertThat(datastore.maintenance().verify().problems()).isEmpty();
    assertThat(datastore.count(Query.kind("~Counter"))).isEqualTo(sharded ? polls : 0);
    assertThat(datastore.count(Query.kind("~CounterShard")) > 0).isEqualTo(sharded);
  }

  @Test
  void valuesAndIndexesSurviveGoingBackAndForth() {
    filled(units.jpa(Plain.class), 10);
    for (int round = 1; round <= 4; round++) {
      boolean sharded = round % 2 == 1;
      EntityManagerFactory factory = units.jpa(sharded ? Sharded.class : Plain.class);
      raiseAll(factory);
      assertVotes(factory, 10, round);
      assertLayout(factory, 10, sharded);
    }
    String plan =
        units
            .jpa(Plain.class)
            .callInTransaction(
                em -> Kindred.explain(em.createQuery("from Poll where votes = 7")).toString());
    assertThat(plan).contains("IndexScan");
  }

  @Test
  void everyNamespaceIsConverted() {
    Map<String, String> tenant = Map.of("kindred.namespace", "tenant");
    filled(units.jpa(tenant, Plain.class), 10);
    units.jpa(Sharded.class);
    EntityManagerFactory sharded = units.jpa(tenant, Sharded.class);
    assertLayout(sharded, 10, true);
    raiseAll(sharded);
    units.jpa(Plain.class);
    assertVotes(units.jpa(tenant, Plain.class), 10, 1);
  }

  /** A conversion of 300 entities is a commit of the catalog, two pages, and the catalog again. */
  @ParameterizedTest
  @CsvSource({
    "true, 1, true", "true, 2, true", "true, 2, false", "true, 3, false",
    "false, 1, true", "false, 2, true", "false, 2, false", "false, 3, true"
  })
  void aStartThatIsCutShortLosesNothingWhicheverClassComesNext(
      boolean toSharded, int commits, boolean thenSharded) {
    filled(units.jpa(cluster.newUnit(), Plain.class), 300).close();
    EntityManagerFactory first =
        units.jpa(cluster.newUnit(), toSharded ? Plain.class : Sharded.class);
    raiseAll(first);
    first.close();

    AtomicInteger left = new AtomicInteger(commits);
    cluster.beforeCommit =
        () -> {
          if (left.getAndDecrement() <= 0) {
            throw new UnavailableException("The process has died", null);
          }
        };
    assertThatThrownBy(() -> units.jpa(cluster.newUnit(), toSharded ? Sharded.class : Plain.class))
        .hasMessageContaining("died");
    cluster.beforeCommit = () -> {};
    assertThat(cluster.newProcess().counter(Key.of("Poll", 299), "votes").get()).isEqualTo(300);

    EntityManagerFactory next =
        units.jpa(cluster.newUnit(), thenSharded ? Sharded.class : Plain.class);
    assertLayout(next, 300, thenSharded);
    raiseAll(next);
    assertVotes(next, 300, 2);
  }

  @Test
  void aClassWithoutTheFieldLeavesItsCounters() {
    filled(units.jpa(Plain.class), 10);
    EntityManagerFactory sharded = units.jpa(Sharded.class);
    units.jpa(WithoutVotes.class);
    assertLayout(sharded, 10, true);
    raiseAll(sharded);
    assertVotes(sharded, 10, 1);
  }

  @Test
  void aFactoryWithTheOutdatedClassCannotWriteTheField() {
    EntityManagerFactory plain = filled(units.jpa(Plain.class), 10);
    EntityManagerFactory sharded = units.jpa(Sharded.class);
    assertThatThrownBy(() -> plain.runInTransaction(em -> em.find(Plain.class, 1L).votes = 50))
        .hasMessageContaining("Poll.votes is a sharded counter now");
    assertThatThrownBy(
            () ->
                sharded.runInTransaction(
                    em -> {
                      em.find(Sharded.class, 1L).votes++;
                      em.flush();
                      units.jpa(Plain.class);
                    }))
        .hasMessageContaining("Poll.votes is not a sharded counter");
    assertVotes(plain, 10, 0);
    assertLayout(plain, 10, false);
  }

  @Test
  void aUniqueConstraintIsCheckedAgainstTheTotalsAndRefusedOnACounter() {
    filled(units.jpa(Plain.class), 10);
    EntityManagerFactory sharded = units.jpa(Sharded.class);
    sharded.runInTransaction(em -> em.find(Sharded.class, 1L).votes++);
    assertThatThrownBy(() -> units.jpa(UniquePlain.class)).hasMessageContaining("votes");
    sharded.runInTransaction(em -> em.find(Sharded.class, 1L).votes--);
    assertVotes(units.jpa(UniquePlain.class), 10, 0);
    assertThatThrownBy(() -> units.jpa(UniqueSharded.class))
        .hasMessageContaining("UniqueSharded.votes is a @ShardedCounter in a unique constraint");
  }
}

package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Agent;
import dev.kindred.conformance.query.Shop.Client;
import dev.kindred.conformance.query.Shop.Contract;
import dev.kindred.conformance.query.Shop.Tier;
import jakarta.persistence.EntityManager;
import jakarta.persistence.TypedQuery;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What JPQL statements return. */
class JpqlTest {
  @RegisterExtension final Units units = new Units();
  private EntityManager manager;

  @BeforeEach
  void open() {
    manager = Shop.filled(units).createEntityManager();
  }

  private List<Long> ids(String condition, Object... values) {
    TypedQuery<Long> query =
        manager.createQuery(
            "select c.id from Client c where " + condition + " order by c.id", Long.class);
    for (int i = 0; i < values.length; i++) {
      query.setParameter(i + 1, values[i]);
    }
    return query.getResultList();
  }

  /** Each line is a case: a text, then "=>" and the printed results. */
  private static void check(String cases, Function<String, List<?>> run) {
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThat(Arrays.deepToString(run.apply(parts[0]).toArray()))
          .as(parts[0])
          .isEqualTo(parts[1]);
    }
  }

  @Test
  void conditions() {
    check(
        """
        c.age = 30 => [1, 4]
        c.age <> 30 => [2, 5]
        c.age != 30 and 26 < c.age => [5]
        c.age between 25 and 30 => [1, 2, 4]
        c.age not between 26 and 40 => [2, 5]
        c.age = 25 or c.name = 'O''Neil' => [2, 3]
        c.age in (25, 41) => [2, 5]
        c.age in () => []
        c.age not in () => [1, 2, 3, 4, 5]
        c.age > c.id and c.id > - -3 => [4, 5]
        c.name = "Bob" => [2]
        c.active => [1, 3]
        not c.active and c.member = true => [2]
        c.grade = 'c' => [2]
        c.address.city = 'Oslo' => [1, 3]
        c.address is null => [4, 5]
        c.address.zip is null and c.address is not null => [1, 2, 3]
        c.note = 'note2' => [2]
        c.id > 3 or c.id <= 1.5 => [1, 4, 5]
        c.id in (2, 2.0, 3.5, 99) => [2]
        id(c) = 2 and version(c) = 0 and C.version = 0 => [2]
        c.agent.code = 'x' => [2]
        c.agent is null and age = 30 /* a comment */ => [1, 4]
        'blue' member of c.tags => [1, 2]
        'red' member c.tags and 'blue' member of c.tags => [1]
        'red' not member of c.tags => [2, 3, 4, 5]
        1 = 1 and 1 < 0.5 => []""",
        this::ids);
  }

  @Test
  void nullIsUnknown() {
    check(
        """
        c.age is null => [3]
        c.age = null => []
        c.age < 100 => [1, 2, 4, 5]
        not (c.age < 30) => [1, 4, 5]
        not not (c.age < 30) => [2]
        c.age not in (30) => [2, 5]
        c.age in (25, null) => [2]
        c.age not in (25, null) => []
        c.name not like 'A%' => [2, 3]
        not (c.age = 30 and c.id = 1) => [2, 3, 4, 5]
        not (c.age = 30 or c.id = 1) => [2, 5]""",
        this::ids);
    assertThat(ids("c.age = ?1", (Object) null)).isEmpty();
    assertThat(ids("?1 is null or c.age = ?1", (Object) null)).hasSize(5);
    assertThat(ids("?1 is null or c.age = ?1", 25)).containsExactly(2L);
  }

  @Test
  void like() {
    check(
        """
        c.name like 'An%' => [1, 4]
        c.name like 'An_' => [1]
        c.name like 'Ann' => [1]
        c.name like 'A.n' => []
        c.name like '%n%' => [1, 4]
        c.name like '%' => [1, 2, 3, 4]
        c.name like '_%o%b%%' => [2]
        c.name like 'An!%%' escape '!' => [4]
        c.name like '%!_' escape '!' => [4]""",
        this::ids);
    for (String pattern : List.of("Bo%", "%ob", "B%b")) {
      assertThat(ids("c.name like ?1", pattern)).containsExactly(2L);
    }
    assertThat(ids("c.name like ?1 escape ?2", "An\\%%", '\\')).containsExactly(4L);
    assertThat(ids("c.name not like ?1", (Object) null)).isEmpty();
  }

  @Test
  void numbersCompareByValue() {
    check(
        """
        c.rating = 0.1 => [1]
        c.rating = 0.1d and c.share = 0.1f and c.balance = 0.1d => [1]
        c.rating > 0.1 and c.rating < 0.3 => [2]
        c.rating >= 0.1000000001 => [2, 3]
        c.share > 0.29999999999999999999 => [3]
        c.share >= 0.30000000000000000001 => []
        c.balance in (0.2, 0.300) => [2, 3]
        c.age = 30.0 => [1, 4]
        c.age > 29.5 and c.age < 3e10 and c.age < 1e999 => [1, 4, 5]
        c.age = 4294967326L => []""",
        this::ids);
    assertThat(ids("c.rating = ?1", (double) 0.2f)).containsExactly(2L);
    assertThat(ids("c.age in ?1", new long[] {25, 41})).containsExactly(2L, 5L);
    assertThat(ids("c.age < ?1", Double.POSITIVE_INFINITY)).hasSize(4);
  }

  @Test
  void enumsAndTimes() {
    check(
        """
        c.tier = dev.kindred.conformance.query.Shop.Tier.GOLD => [3]
        c.tier in (BASIC, Tier.SILVER) => [1, 2]
        c.tier > BASIC => [2, 3]
        c.since = {d '2020-02-01'} => [2]
        c.seen > {d '2020-02-01'} => [2, 3]
        c.seen <= {ts '2020-02-01 12:00:00'} => [1, 2]
        c.created = {ts '2020-03-01 12:00:00.000'} => [3]""",
        this::ids);
    assertThat(ids("c.tier in (?1)", List.of(Tier.GOLD, Tier.BASIC))).containsExactly(1L, 3L);
    assertThat(ids("c.since >= ?1", java.sql.Date.valueOf("2020-03-01"))).containsExactly(3L);
    assertThat(ids("c.created < ?1", LocalDateTime.of(2020, 1, 2, 0, 0))).containsExactly(1L);
  }

  @Test
  void resultsAndOrder() {
    check(
        """
        select c.id from Client c order by c.age, c.id desc => [3, 2, 4, 1, 5]
        select c.id from Client c order by c.age desc nulls first, c.id => [3, 5, 1, 4, 2]
        select c.age from Client c order by c.age nulls last => [25, 30, 30, 41, null]
        select distinct c.age a from Client c order by a desc limit 3 offset 1 => [30, 25, null]
        select c.name, c.tier, c.member, c.address.city from Client c where c.id = 2 => [[Bob, SILVER, true, Rome]]
        select id from Client order by id desc fetch first 2 rows only => [5, 4]
        select count(*) from Client => [5]
        select count(c.age) from Client c => [4]
        select count(distinct c.age) from Client c => [3]
        select distinct count(c) n from Client c where c.age = 30 order by n => [2]
        select count(1) from Client c where c.age = 99 => [0]
        select k.id from Contract k order by k.id => [10, 20, 30]
        select k.id from Contract k where k.id in (30, 10) order by k.id => [10, 30]
        select k.id from Contract k where k.id > 10 order by k.id desc => [30, 20]
        select k.client.id, k.amount from Contract k order by k.client.id desc, k.amount => [[2, 200], [1, 100], [1, 300]]
        select k.amount from Contract k where k.client.id = 1 order by k.amount desc => [300, 100]
        select k.id from Contract k where k.client.id in (1, 2, 9) and k.amount > 100 order by k.amount => [10, 20]
        select order.desc from Order order where order.contract.id = 30 order by order.desc desc => [first]""",
        jpql -> manager.createQuery(jpql).getResultList());
  }

  @Test
  void objectsAsResultsAndParameters() {
    Client ann = manager.find(Client.class, 1L);
    Agent agent = manager.getReference(Agent.class, "x");
    assertThat(
            manager
                .createQuery("from Client c where c = :c")
                .setParameter("c", ann)
                .getSingleResult())
        .isSameAs(ann);
    assertThat(
            manager
                .createQuery("select object(c), c.name from Client c where c.id = 1")
                .getSingleResult())
        .isEqualTo(new Object[] {ann, "Ann"});
    assertThat(
            manager
                .createQuery("from Contract k where k.client = ?1", Contract.class)
                .setParameter(1, ann)
                .getResultList())
        .containsExactlyInAnyOrderElementsOf(ann.contracts);
    assertThat(ids("c.agent = ?1", agent)).containsExactly(2L);
    assertThat(ids("?1 member of c.advisers", agent)).containsExactly(1L);
    assertThat(ids("c.agent = ?1", new Agent())).isEmpty();
  }

  @Test
  void longListsAndChains() {
    List<Integer> many = IntStream.range(30, 10_030).boxed().toList();
    assertThat(ids("c.age in ?1", many)).containsExactly(1L, 4L, 5L);
    assertThat(ids("c.age in " + many.toString().replace('[', '(').replace(']', ')')))
        .containsExactly(1L, 4L, 5L);
    assertThat(ids(many.stream().map(age -> "c.age = " + age).collect(Collectors.joining(" or "))))
        .containsExactly(1L, 4L, 5L);
    assertThat(ids("(".repeat(200) + "c.age = 25" + " or c.id = 1) and c.id < 3)".repeat(100)))
        .containsExactly(1L, 2L);
  }
}

package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Tuple;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The parts of JPQL that generated queries do not reach, or where Hibernate is no guide. */
public class JpqlFeaturesTest {
  @RegisterExtension final Units units = new Units();
  private final EntityManagerFactory factory = Shop.filled(units);
  private final EntityManager manager = factory.createEntityManager();

  record Summary(String name, long contracts) {}

  public static final int ADULT = 26;

  private void answers(String cases) {
    assertSoftly(
        softly ->
            cases
                .lines()
                .map(line -> line.split(" => "))
                .forEach(
                    parts ->
                        softly
                            .assertThat(
                                Arrays.deepToString(
                                    manager.createQuery(parts[0]).getResultList().toArray()))
                            .as(parts[0])
                            .isEqualTo(parts[1])));
  }

  @Test
  void functions() {
    answers(
        """
        select power(2, 3), sqrt(16), exp(0), ln(1), 7 % 4, 7 / 2, 7 / 2.0 from Client where id = 1 => [[8.0, 4.0, 1.0, 0.0, 3, 3, 3.5]]
        select id from Client where balance * 3 = 0.3 => [1]
        select lpad(name, 5, '*'), locate('n', name, 3), function('upper', name) from Client where id = 1 => [[**Ann, 3, ANN]]
        select extract(year from since), extract(quarter from since), extract(week from since), day(since) from Client where id = 2 => [[2020, 1, 5, 1]]
        select extract(date from seen), extract(time from seen), extract(hour from created), extract(second from seen) from Client where id = 1 => [[2020-01-01, 12:00, 12, 0.0]]
        select cast('12' as Integer), cast(balance as String), cast(tier as String), cast(age as Double) from Client where id = 1 => [[12, 0.10, BASIC, 30.0]]
        select seen + (seen - since), seen - (seen - since) from Client where id = 1 => [[2020-01-02T00:00, 2020-01-01T00:00]]
        select since + 2 hour, date(seen), trunc(since, week), (since - seen) by week, timestampdiff(second, since, seen) from Client where id = 1 => [[2020-01-01T02:00, 2020-01-01, 2019-12-30, 0, 43200]]
        select count(*) from Client where since < current_date and seen < local datetime and created < current_timestamp and since < seen => [3]
        select id(c), version(c), greatest(age, 28), visits from Client c where id(c) = 2 => [[2, 0, 28, 0]]
        select id from Client where age > dev.kindred.conformance.query.JpqlFeaturesTest.ADULT and member = 'N' => [1]
        select case when age > 28 then GOLD else tier end from Client where id < 3 => [GOLD, SILVER]""");
  }

  @Test
  void nullsAreUnknown() {
    answers(
        """
        select id from Client where name not member of tags => [1, 2, 3, 4, 5]
        select id from Client where nullif(name, 'Ann') not member of tags => [2, 3, 4, 5]
        select id from Client where age not in (select c.age from Client c where c.id < 4) => []
        select id from Client where (age, id) not in (select c.age, c.id from Client c where c.id in (1, 3)) => [2, 4, 5]
        select id from Client where (age, 1) not in (select c.age, 1 from Client c where c.id = 3) => []
        select id from Client where age is distinct from 30 => [2, 3, 5]
        select id from Client where (age > 26) is not true => [2, 3]
        select id from Client where age > all (select c.age from Client c where c.id = 9) => [1, 2, 3, 4, 5]""");
  }

  @Test
  void joins() {
    answers(
        """
        select c.id, a.code from Client c left join c.agent a on a.code = 'y' where c.id = 2 => [[2, null]]
        select c.id, k.id from Client c left join c.contracts k on k.client.name = 'Bob' where c.id < 3 => [[1, null], [2, 10]]
        select c.id, k.id from Client c full join Contract k on k.amount = 100 * c.id + 100 and c.id < 3 order by 1, 2 limit 4 => [[null, 30], [1, 10], [2, 20], [3, null]]
        select a.code, c.id from Agent a right join Client c on c.agent = a order by c.id limit 2 => [[null, 1], [x, 2]]
        select c.id from Agent a right join Client c on c.agent = a where a is null order by c.id => [1, 3, 4, 5]
        select c.id from Agent a full join Client c on c.agent = a where a.code is null order by c.id => [1, 3, 4, 5]
        select c.id from Agent a right join Client c on c.agent = a where a is not null => [2]
        select k.id from Client c, in (c.contracts) k where c.name = 'Ann' => [20, 30]
        select c.id from Client c cross join Agent a where c.agent = a => [2]
        select c.tags from Client c where c.id = 2 => [blue]
        select c.id from Client c where (c.age, c.id) > (30, 1) => [4, 5]""");
  }

  @Test
  void setOperations() {
    answers(
        """
        select age from Client intersect all select age from Client where id > 1 order by 1 => [null, 25, 30, 41]
        select age from Client except all select age from Client where id > 1 => [30]
        select 1 from Agent union select 2 from Agent intersect select 3 from Agent => [1]
        (select name from Client order by name desc limit 1) union all (select code from Agent) order by name desc => [x, O'Neil]""");
    assertThat(
            manager
                .createQuery(
                    "from Client where id = 1 union select k.client from Contract k", Client.class)
                .getResultList())
        .containsExactlyInAnyOrder(manager.find(Client.class, 1L), manager.find(Client.class, 2L));
  }

  @Test
  void resultsTakeTheFormThatIsAskedFor() {
    String rest = " from Client c join c.contracts k group by c.name order by c.name";
    List<Summary> summaries = List.of(new Summary("Ann", 2), new Summary("Bob", 1));
    assertThat(
            manager
                .createQuery(
                    "select new " + Summary.class.getCanonicalName() + "(c.name, count(k))" + rest)
                .getResultList())
        .isEqualTo(summaries);
    assertThat(manager.createQuery("select c.name, count(k)" + rest, Summary.class).getResultList())
        .isEqualTo(summaries);
    assertThat(
            manager
                .createQuery("select new map(c.name as name, count(k) as n)" + rest)
                .getResultList()
                .get(0))
        .isEqualTo(Map.of("name", "Ann", "n", 2L));
    Tuple tuple =
        manager
            .createQuery("select c.name as who, count(k)" + rest, Tuple.class)
            .getResultList()
            .get(0);
    assertThat(
            List.of(
                tuple.get("who", String.class),
                tuple.get(1),
                tuple.get(tuple.getElements().get(1))))
        .containsExactly("Ann", 2L, 2L);
    assertThatThrownBy(() -> tuple.get("whom"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("'who'");
  }

  @Test
  void embeddedObjectsAreSelectedAndCompared() {
    Shop.Address rome =
        manager
            .createQuery("select address from Client where id = 2", Shop.Address.class)
            .getSingleResult();
    assertThat(rome.city).isEqualTo("Rome");
    manager.getTransaction().begin();
    rome.zip = 100;
    assertThat(
            manager
                .createQuery("update Client set address = :new where id > 3")
                .setParameter("new", rome)
                .executeUpdate())
        .isEqualTo(2);
    assertThat(
            manager
                .createQuery("select id from Client where address = ?1")
                .setParameter(1, rome)
                .getResultList())
        .isEqualTo(List.of(4L, 5L));
    assertThat(
            manager
                .createQuery("select id from Client where address in ?1")
                .setParameter(1, List.of(rome))
                .getResultList())
        .isEqualTo(List.of(4L, 5L));
    manager.getTransaction().rollback();
  }

  @Test
  void aFetchJoinLoadsWholeCollectionsAndPagesByResult() {
    List<Client> page =
        manager
            .createQuery(
                "from Client c join fetch c.contracts k left join fetch k.orders left join fetch c.advisers order by c.name",
                Client.class)
            .setMaxResults(2)
            .getResultList();
    manager.close();
    assertThat(page).extracting(client -> client.contracts.size()).containsExactly(2, 1);
    assertThat(page.get(0).contracts).flatExtracting(contract -> contract.orders).hasSize(1);
    assertThat(page.get(0).advisers).hasSize(1);
  }

  @Test
  void aValueWithoutAResultFailsTheQuery() {
    Map.of(
            "select age / (id - 1) from Client",
            "division by zero",
            "select (select k.id from Contract k) from Client",
            "more than one result",
            "select cast(name as Long) from Client",
            "cast(name as Long)",
            "select age * 2000000000 from Client",
            "no Integer")
        .forEach(
            (jpql, message) ->
                assertThatThrownBy(manager.createQuery(jpql)::getResultList)
                    .isInstanceOf(PersistenceException.class)
                    .hasMessageContaining(message));
  }
}

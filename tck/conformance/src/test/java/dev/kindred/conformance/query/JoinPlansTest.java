package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Agent;
import dev.kindred.conformance.query.Shop.Client;
import dev.kindred.datastore.query.QueryPlan;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The plan of each form of join, subquery and aggregate, and the rows that it reads. */
class JoinPlansTest {
  private static final int CLIENTS = 2_000;

  @RegisterExtension final Units units = new Units();

  /** Each agent has ten clients and advises ten others, and each client has three contracts. */
  private EntityManager filled(String indexes) {
    EntityManagerFactory factory = Shop.open(units, indexes);
    factory.runInTransaction(
        manager -> {
          List<Agent> agents = new ArrayList<>();
          for (int i = 0; i < CLIENTS / 10; i++) {
            Agent agent = new Agent();
            agent.code = "a" + i;
            agent.city = i == 0 ? "Oslo" : "Rome";
            agents.add(agent);
            manager.persist(agent);
          }
          for (int id = 1; id <= CLIENTS; id++) {
            Client client = new Client(id, "n%04d".formatted(id), id % 50);
            client.note = "a" + id;
            client.grade = id == 7 ? 'z' : 'a';
            client.agent = agents.get(id % agents.size());
            client.advisers.add(agents.get((id + 1) % agents.size()));
            client.tags.add("t" + id % 500);
            for (int i = 0; i < 3; i++) {
              client.sign(10_000 + 3L * id + i, 3L * id + i);
            }
            manager.persist(client);
          }
        });
    return factory.createEntityManager();
  }

  /** Runs a query until it has the indexes that it wants, and has learnt where to start. */
  private static QueryPlan settled(EntityManager manager, String jpql) {
    TypedQuery<Object> query = manager.createQuery(jpql, Object.class);
    for (int run = 0; run < 4; run++) {
      query.getResultList();
      Kindred.datastore(manager.getEntityManagerFactory()).awaitIndexes(Duration.ofMinutes(1));
    }
    return Kindred.explain(query);
  }

  /**
   * Each case is a statement, and below it its steps from the top with the index rows and entities
   * read.
   */
  private static void pinned(EntityManager manager, String cases) {
    List<String> lines = cases.lines().toList();
    assertSoftly(
        softly -> {
          for (int i = 0; i < lines.size(); i += 2) {
            QueryPlan plan = settled(manager, lines.get(i));
            String steps =
                plan.steps().stream()
                    .map(QueryPlan.Step::operation)
                    .collect(Collectors.joining(" "));
            softly
                .assertThat(
                    "%s | %s | %s".formatted(steps, plan.indexRowsRead(), plan.entitiesRead()))
                .as("%s%n%s", lines.get(i), plan)
                .isEqualTo(lines.get(i + 1).strip());
          }
        });
  }

  @Test
  void joinsUseKeysOwnershipAndReferenceIndexes() {
    pinned(
        filled("auto"),
        """
        select a.city from Client c join c.agent a where c.id = 7
          Join KeyLookup KeyLookup | 0 | 2
        select k.amount from Client c join c.contracts k where c.id = 7
          Sort Join KeyLookup Filter AncestorScan | 3 | 4
        select c.name from Contract k join k.client c where k.amount = 21
          Sort Join IndexScan KeyLookup | 1 | 1
        select c.name from Client c join c.agent a where a.city = 'Oslo'
          Sort Join IndexScan IndexScan | 11 | 10
        select k.amount from Contract k where k.client.agent.city = 'Oslo'
          Sort Join Join IndexScan IndexScan Filter AncestorScan | 41 | 30
        select c.name from Client c join c.advisers a where a.city = 'Oslo'
          Sort Join Join IndexScan IndexScan Filter Unnest | 11 | 10
        select a.city from Client c join c.advisers a where c.id = 7
          Sort Join Join KeyLookup Unnest KeyLookup | 0 | 2
        select c.name from Client c join c.tags t where t = 't7'
          Sort Join IndexScan Filter Unnest | 4 | 4
        select c.name from Client c left join c.agent a where a.city = 'Oslo'
          Sort Join IndexScan IndexScan | 11 | 10
        select c.name from Client c left join c.agent a where c.id = 7
          KeyLookup | 0 | 1
        select c.name, k.amount from Contract k join k.client c order by k.amount desc limit 5
          Limit Join IndexScan KeyLookup | 5 | 5
        select distinct c from Client c join c.contracts k where c.age = 7
          Distinct SemiJoin IndexScan Filter AncestorScan | 80 | 40
        select c.id from Agent a join Client c on c.note = a.code where a.city = 'Rome'
          Sort Join IndexScan HashLookup KindScan | 8199 | 2000""");
  }

  @Test
  void subqueriesBecomeSemiJoinsOrRunOnce() {
    pinned(
        filled("auto"),
        """
        from Client c where c.age = 7 and exists (select 1 from c.contracts k where k.amount > 0)
          SemiJoin IndexScan Filter AncestorScan | 80 | 80
        from Client c where c.age = 7 and not exists (select 1 from c.contracts k)
          AntiJoin IndexScan Filter AncestorScan | 80 | 40
        from Client c where c.id = 7 and c.id in (select k.client.id from Contract k)
          SemiJoin KeyLookup Filter AncestorScan | 1 | 1
        from Client c where exists (select 1 from Contract k where k.client = c and k.amount = 21)
          Sort Distinct Join IndexScan KeyLookup | 1 | 1
        from Client c where c.id in (select k.client.id from Contract k where k.amount = 21)
          Sort Distinct Join IndexScan KeyLookup | 1 | 1
        from Contract k where k.amount = (select max(m.amount) from Contract m)
          Sort IndexScan Subquery Group Limit Filter IndexScan | 2 | 1
        select c.name, (select sum(k.amount) from c.contracts k) from Client c where c.id = 7
          KeyLookup Subquery Group Filter AncestorScan | 3 | 4""");
  }

  @Test
  void distinctHoldsWhenASubqueryLeadsTheJoin() {
    EntityManager manager = filled("auto");
    for (String column : List.of("c", "c.id", "c.name")) {
      for (String test :
          List.of(
              "exists (select 1 from Contract k where k.client = c and k.amount in (21, 22, 23))",
              "c.id in (select k.client.id from Contract k where k.amount in (21, 22, 23))")) {
        String jpql = "select distinct " + column + " from Client c where " + test;
        settled(manager, jpql);
        assertThat(manager.createQuery(jpql).getResultList()).as(jpql).hasSize(1);
      }
    }
  }

  @Test
  void aggregatesComeFromIndexesWhereTheyCan() {
    pinned(
        filled("auto"),
        """
        select min(c.name) from Client c
          Group Limit Filter IndexScan | 1 | 0
        select c.age, count(*) from Client c where c.age < 3 group by c.age
          Sort Group IndexScan | 120 | 0
        select count(distinct c) from Client c join c.contracts k where c.age = 7
          Group SemiJoin IndexScan Filter AncestorScan | 80 | 0
        select c.id from Client c where c.age = 7 union select c.id from Client c where c.age = 8
          Combine IndexScan IndexScan | 80 | 0""");
  }

  @Test
  void aJoinStartsFromTheSideThatTurnsOutToBeSelective() {
    EntityManager manager = filled("auto");
    String jpql =
        "select c.id from Client c join c.agent a where c.grade = :grade and a.city = :city";
    TypedQuery<Long> query =
        manager
            .createQuery(jpql, Long.class)
            .setParameter("grade", 'a')
            .setParameter("city", "Oslo");
    query.getResultList();
    Kindred.datastore(manager.getEntityManagerFactory()).awaitIndexes(Duration.ofMinutes(1));
    for (int turn = 0; turn < 4; turn++) {
      query
          .setParameter("grade", turn % 2 == 0 ? 'z' : 'a')
          .setParameter("city", turn % 2 == 0 ? "Rome" : "Oslo");
      assertThat(query.getResultList()).hasSize(turn % 2 == 0 ? 1 : 10);
      assertThat(Kindred.explain(query).entitiesRead())
          .as("the run that finds out")
          .isLessThan(CLIENTS / 2);
      query.getResultList();
      assertThat(Kindred.explain(query).entitiesRead()).as("the next run").isLessThan(12);
    }
  }

  @Test
  void withoutIndexesAJoinHashesOneSide() {
    pinned(
        filled("declared"),
        """
        select c.id from Client c join Contract k on k.amount = c.age where c.id < 100
          Sort Join Filter KindScan HashLookup KindScan | 6396 | 6099
        from Agent a where exists (select 1 from Client c where c.name = a.city)
          SemiJoin KindScan HashLookup KindScan | 8200 | 2200""");
  }

  @Test
  void pagesByKeysetAndRangesFromThePresentStartInTheIndex() {
    EntityManager manager = filled("auto");
    readsFewerThan(
        20,
        manager,
        """
        from Client where active = false and (name > 'n1900' or name = 'n1900' and id > 1900) order by name, id limit 5
        from Client where active = false and (name < 'n0100' or name = 'n0101' and id < 900) order by name desc, id desc limit 5
        from Client where active = false and (name, age, id) > ('n1900', 0, 1900) order by name, age, id limit 5
        from Client where (name, id) > ('n1900', 1900) order by name, id limit 5
        from Client where seen > current_timestamp - 7 day
        from Client where since > current_date - 1 month
        from Client where created > local datetime - 1 hour""");
    assertThat(
            manager
                .createQuery(
                    "select id from Client where active = false and (name > :none or name = 'n0007')")
                .setParameter("none", null)
                .getResultList())
        .containsExactly(7L);
  }

  private static void readsFewerThan(int most, EntityManager manager, String statements) {
    for (String jpql : statements.lines().toList()) {
      QueryPlan plan = settled(manager, jpql);
      assertThat(plan.indexRowsRead() + plan.entitiesRead())
          .as("%s%n%s", jpql, plan)
          .isLessThan(most);
    }
  }

  @Test
  void theIdsOfOwnedChildrenHaveAnIndex() {
    EntityManager manager = filled("auto");
    readsFewerThan(
        20,
        manager,
        """
        from Contract order by id limit 5
        from Contract where id < 13000 order by id desc limit 5
        from Contract where id between 12000 and 12005
        select max(id) from Contract""");
    manager.getTransaction().begin();
    manager.find(Client.class, 1L).sign(20_000, 1);
    manager.createQuery("update Contract set client.id = 2 where id = 16002").executeUpdate();
    manager.createQuery("delete from Contract where id = 16001").executeUpdate();
    assertThat(
            manager.createQuery("select id from Contract order by id desc limit 3").getResultList())
        .containsExactly(20_000L, 16_002L, 16_000L);
    manager.getTransaction().commit();
    Query page =
        manager
            .createQuery("select id from Contract order by id desc")
            .setHint("kindred.cursor", "")
            .setMaxResults(2);
    assertThat(page.getResultList()).isEqualTo(List.of(20_000L, 16_002L));
    assertThat(page.setHint("kindred.cursor", Kindred.cursor(page)).getResultList())
        .isEqualTo(List.of(16_000L, 15_999L));
  }

  @Test
  void comparingRowsWithTheirGroupsTakesLinearTime() {
    readsFewerThan(
        15 * CLIENTS,
        filled("auto"),
        """
        from Client c where c.age = (select max(d.age) from Client d where d.active = c.active)
        from Client c where c.age >= all (select d.age from Client d where d.grade = c.grade)
        from Client c where not exists (select 1 from Client d where d.grade = c.grade and d.name > c.name)""");
  }

  @Test
  void threadsShareOnePlanAndNoAnswers() {
    EntityManagerFactory factory = filled("auto").getEntityManagerFactory();
    String jpql =
        "select (select count(*) from Client d where d.active = c.active and d.age < :age) from Client c join c.agent a where a.city = 'Oslo' and c.grade = 'a' and c.name like :name";
    IntStream.range(0, 50)
        .parallel()
        .forEach(
            age -> {
              try (EntityManager manager = factory.createEntityManager()) {
                assertThat(
                        manager
                            .createQuery(jpql, Long.class)
                            .setParameter("age", age)
                            .setParameter("name", age % 2 == 0 ? "n%" : "_%")
                            .getResultStream())
                    .hasSize(10)
                    .containsOnly(40L * age);
              }
            });
  }
}

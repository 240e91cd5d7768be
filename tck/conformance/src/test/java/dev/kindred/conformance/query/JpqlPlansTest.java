package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import dev.kindred.datastore.query.QueryPlan;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.TypedQuery;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The access path of each form of query, and the rows that it reads. */
class JpqlPlansTest {
  @RegisterExtension final Units units = new Units();

  private static void fill(EntityManagerFactory factory, int clients) {
    factory.runInTransaction(
        manager -> {
          for (int id = 1; id <= clients; id++) {
            Client client = new Client(id, "n%04d".formatted(id), id % 50);
            client.email = "e" + id;
            client.active = id % 100 == 0;
            client.sign(10_000 + id, id);
            manager.persist(client);
          }
        });
  }

  private static QueryPlan run(TypedQuery<?> query) {
    query.getResultList();
    return Kindred.explain(query);
  }

  /**
   * Each line is a statement, its steps from the top, and the index rows and entities read. A scan
   * of the clients also meets each one's first contract, and seeks past the rest.
   */
  @Test
  void accessPaths() {
    EntityManagerFactory factory = Shop.open(units, "auto");
    fill(factory, 500);
    String cases =
        """
        from Client where id = 7 | KeyLookup | 0 | 1
        from Contract where id in (10001, 10002, 1) | Sort KeyLookup | 0 | 2
        from Client where id > 490 order by id desc limit 3 | Limit Filter KindScan | 6 | 3
        from Client where note = 'x' | Filter KindScan | 1000 | 500
        from Contract where client.id = 7 | Sort Filter AncestorScan | 1 | 1
        from Contract where client.id = 7 order by amount | Filter IndexScan | 1 | 1
        from Client where age = 7 | IndexScan | 10 | 10
        from Client where email = 'e7' and age = 7 order by rating | Sort MergeJoin | 2 | 1
        from Client where name like 'n001%' | Sort IndexScan | 10 | 10
        from Client where name like 'n001%5' | Sort Filter IndexScan | 10 | 10
        from Client order by name desc limit 5 | Limit IndexScan | 5 | 5
        from Client where age in (1, 2) | Union IndexScan | 20 | 20
        from Client where age = 1 or name = 'n0001' | Union IndexScan IndexScan | 11 | 11
        from Client where age = 0 and active | MergeJoin | 15 | 5
        from Client where age = 7 order by name desc limit 2 | Limit IndexScan | 2 | 2
        from Client where age in (1, 2) order by name limit 3 | Limit Union IndexScan | 4 | 4
        from Client where age < 2 order by name limit 3 | Limit Sort IndexScan | 20 | 20
        select count(c) from Client c where c.age < 5 | Count IndexScan | 50 | 0
        select count(c) from Client c | Count KindScan | 1000 | 0
        select id, name from Client where name >= 'n0499' | Sort IndexScan | 2 | 0
        select distinct age from Client order by age limit 2 | Limit Distinct IndexScan | 11 | 0""";
    try (EntityManager manager = factory.createEntityManager()) {
      assertSoftly(
          softly -> {
            for (String line : cases.lines().toList()) {
              QueryPlan plan =
                  run(manager.createQuery(line.substring(0, line.indexOf(" | ")), Object.class));
              String steps =
                  plan.steps().stream()
                      .map(QueryPlan.Step::operation)
                      .collect(Collectors.joining(" "));
              softly
                  .assertThat(line)
                  .as("%s", plan)
                  .endsWith(
                      "| %s | %s | %s".formatted(steps, plan.indexRowsRead(), plan.entitiesRead()));
            }
          });
    }
  }

  @Test
  void thePlanPrintsAsATreeWithCountsAfterARun() {
    TypedQuery<Client> query =
        Shop.filled(units)
            .createEntityManager()
            .createQuery(
                "from Client c where c.age = :age and c.note <> 'x' order by c.name desc",
                Client.class)
            .setMaxResults(1);
    assertThat(Kindred.explain(query))
        .hasToString(
            """
            Limit 1
              Filter note <> 'x'
                IndexScan Client(age, name) backwards: age = :age""");
    assertThat(run(query.setParameter("age", 30)))
        .hasToString(
            """
            Limit 1 [rows: 1]
              Filter note <> 'x' [rows: 1]
                IndexScan Client(age, name) backwards: age = :age [rows: 1, index rows read: 1, entities read: 1]""");
  }

  @Test
  void parametersChooseAmongPlans() {
    EntityManager manager = Shop.filled(units).createEntityManager();
    TypedQuery<Client> query =
        manager.createQuery("from Client where :name is null or name like :name", Client.class);
    assertThat(run(query.setParameter("name", null)).toString()).startsWith("KindScan");
    assertThat(run(query.setParameter("name", "An%")).toString())
        .contains("IndexScan Client(name)");
    assertThat(run(query.setParameter("name", "%n")).toString())
        .startsWith("Filter")
        .contains("KindScan");
  }

  @Test
  void aQueryScansUntilItsIndexIsBuilt() {
    EntityManagerFactory factory = Shop.open(units, "auto");
    fill(factory, 5_000);
    TypedQuery<Long> query =
        factory
            .createEntityManager()
            .createQuery("select id from Client where age > 47", Long.class)
            .setMaxResults(150);
    List<Long> first = query.getResultList();
    QueryPlan plan = Kindred.explain(query);
    // The build may win the race with the first plan.
    assertThat(plan.toString())
        .containsPattern("(?s)KindScan.*The index Client\\(age\\) is being built|IndexScan");
    Kindred.datastore(factory).awaitIndexes(Duration.ofMinutes(1));
    assertThat(query.getResultList()).hasSize(150).isEqualTo(first);
    assertThat(Kindred.explain(query).building()).isEmpty();
    assertThat(Kindred.explain(query).indexRowsRead()).isEqualTo(150);
  }

  @Test
  void underDeclaredNoIndexIsRequested() {
    EntityManagerFactory factory = Shop.open(units, "declared");
    QueryPlan plan =
        run(factory.createEntityManager().createQuery("from Client where age = 1", Client.class));
    assertThat(plan.steps())
        .extracting(QueryPlan.Step::operation)
        .containsExactly("Filter", "KindScan");
    assertThat(plan.building()).isEmpty();
  }
}

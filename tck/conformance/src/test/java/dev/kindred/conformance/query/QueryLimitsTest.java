package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Query;
import jakarta.persistence.QueryTimeoutException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Large queries either run, or fail with a reason and leave the JVM as it was. */
class QueryLimitsTest {
  private static final String ENDLESS =
      "select count(*) from Client a, Client b, Client c where a.age + b.age + c.age < 0";

  @RegisterExtension final Units units = new Units();

  private EntityManager filled(Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    all.put("kindred.indexes", "declared");
    EntityManagerFactory factory =
        units.jpa(all, Client.class, Shop.Contract.class, Shop.Order.class, Shop.Agent.class);
    factory.runInTransaction(
        manager ->
            IntStream.rangeClosed(1, 3_000)
                .forEach(id -> manager.persist(new Client(id, "n".repeat(500) + id, id))));
    return factory.createEntityManager();
  }

  @Test
  void workPastTheMemoryBudgetFailsAndGivesItsShareBack() {
    EntityManager manager = filled(Map.of("kindred.queryMemory", "1m"));
    for (String jpql :
        List.of(
            "select id from Client order by name",
            "select count(*) from Client group by name",
            "select count(distinct name) from Client",
            "select name from Client union select note from Client",
            "select count(*) from Client a join Client b on a.name = b.name")) {
      assertThatThrownBy(manager.createQuery(jpql)::getResultList, jpql)
          .isInstanceOf(PersistenceException.class)
          .hasMessageContaining("kindred.queryMemory");
    }
    assertThat(
            manager
                .createQuery("select id from Client order by name desc limit 100")
                .getResultList())
        .hasSize(100);
    // No ORDER BY asks for a sort here, so the query does without.
    assertThat(
            manager
                .createQuery("select a.name from Client a, Client b where b.id = 1")
                .getResultList())
        .hasSize(3_000);
  }

  @Test
  void aTimeoutEndsTheQueryAndNotTheTransaction() {
    EntityManager manager = filled(Map.of("jakarta.persistence.query.timeout", "50"));
    manager.getTransaction().begin();
    assertThatThrownBy(manager.createQuery(ENDLESS)::getSingleResult)
        .isInstanceOf(QueryTimeoutException.class)
        .hasMessageContaining("50 ms");
    assertThatThrownBy(manager.createQuery(ENDLESS).setTimeout(20)::getSingleResult)
        .hasMessageContaining("20 ms");
    manager.getTransaction().commit();
  }

  @Test
  void anInterruptCancels() {
    Query query = filled(Map.of()).createQuery(ENDLESS);
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(query::getSingleResult)
          .isInstanceOf(PersistenceException.class)
          .hasMessageContaining("interrupted");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void tenThousandValuesWork() {
    EntityManager manager = filled(Map.of());
    List<Integer> odd = IntStream.range(0, 10_000).map(i -> 2 * i + 1).boxed().toList();
    String list = odd.stream().map(String::valueOf).collect(Collectors.joining(", "));
    for (String field : List.of("id", "age")) {
      String start = "select count(*) from Client where " + field;
      assertThat(manager.createQuery(start + " in :odd").setParameter("odd", odd).getSingleResult())
          .isEqualTo(1_500L);
      assertThat(manager.createQuery(start + " in (" + list + ")").getSingleResult())
          .isEqualTo(1_500L);
      assertThat(
              manager
                  .createQuery(start + " = " + list.replace(", ", " or " + field + " = "))
                  .getSingleResult())
          .isEqualTo(1_500L);
    }
  }

  @Test
  void nestingWithoutParenthesesIsBoundedToo() {
    EntityManager manager = Shop.filled(units).createEntityManager();
    String doubling = "nullif(".repeat(40) + "age" + ", 1)".repeat(40);
    for (String value :
        List.of("age" + " + 1".repeat(50_000), "agent" + ".code".repeat(50_000), doubling)) {
      assertThatThrownBy(() -> manager.createQuery("select " + value + " from Client"))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("may nest");
    }
  }

  @Test
  void theDeepestQueriesFitHalfOfTheUsualStack() throws Exception {
    EntityManager manager = Shop.filled(units).createEntityManager();
    for (String filter :
        List.of(
            "exists (from Agent where ".repeat(120) + "c.id = 2" + ")".repeat(120),
            "abs(".repeat(200) + "c.id" + ")".repeat(200) + " = 2",
            "(c.id = 9 or (c.id > 0 and ".repeat(100) + "c.id = 2" + "))".repeat(100),
            "c.id" + " + 1".repeat(250) + " = 252")) {
      FutureTask<List<?>> run =
          new FutureTask<>(
              () -> manager.createQuery("select id from Client c where " + filter).getResultList());
      new Thread(null, run, "small stack", 512 << 10).start();
      assertThat(run.get()).isEqualTo(List.of(2L));
    }
  }
}

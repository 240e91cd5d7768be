package dev.kindred.conformance.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.Kindred;
import dev.kindred.conformance.Units;
import dev.kindred.conformance.query.Shop.Client;
import dev.kindred.conformance.query.Shop.Contract;
import dev.kindred.datastore.query.Cursor;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hints that bring ancestor filters and cursors to JPA. */
class AncestorsAndCursorsTest {
  @RegisterExtension final Units units = new Units();

  @Test
  void anAncestorIsAnObjectOrAKey() {
    EntityManager manager = Shop.filled(units).createEntityManager();
    Query query = manager.createQuery("select o.id from Order o");
    for (Object ancestor :
        List.of(
            manager.find(Client.class, 1L),
            manager.find(Contract.class, 30L),
            Key.of("Contract", 30),
            "/Client:1/Contract:30")) {
      assertThat(query.setHint("kindred.ancestor", ancestor).getResultList())
          .isEqualTo(List.of(7L));
      assertThat(Kindred.explain(query).toString()).contains("AncestorScan");
    }
    assertThat(query.setHint("kindred.ancestor", Key.of("Client", 2)).getResultList()).isEmpty();
    assertThatThrownBy(() -> query.setHint("kindred.ancester", ""))
        .hasMessageContaining("'kindred.ancestor'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "declared"})
  void pagesFromCursorsAddUpToTheWhole(String indexes) {
    EntityManagerFactory factory = Shop.open(units, indexes);
    factory.runInTransaction(
        manager -> {
          for (int id = 1; id <= 40; id++) {
            Client client = new Client(id, "n" + id % 7, id % 5 == 0 ? null : id % 3);
            client.tags.addAll(List.of("a", "b"));
            for (int i = 0; i < id % 4; i++) {
              client.sign(1_000 - 4L * id - i, id % 6);
            }
            manager.persist(client);
          }
        });
    for (String jpql :
        List.of(
            "select id from Client",
            "select id from Client where age > 0",
            "select id from Client order by age desc nulls first, name",
            "select id from Contract order by id desc",
            "select concat(c.id, ' ', k.id) from Client c left join c.contracts k order by c.name",
            "select concat(c.id, t) from Client c join c.tags t",
            "select distinct name from Client order by name desc",
            "select distinct c from Client c join c.contracts k where k.amount > 1 order by c.age",
            "select concat(name, count(*)) from Client group by name order by count(*)")) {
      EntityManager manager = factory.createEntityManager();
      List<?> whole = manager.createQuery(jpql).setHint("kindred.cursor", "").getResultList();
      List<Object> paged = new ArrayList<>();
      String cursor = "";
      for (int page = 0; page <= whole.size() / 3 + 1; page++) {
        Query query = manager.createQuery(jpql).setHint("kindred.cursor", cursor).setMaxResults(3);
        paged.addAll((List<?>) query.getResultList());
        cursor = Kindred.cursor(query).toString();
      }
      assertThat(paged).as(jpql).hasSizeGreaterThan(3).isEqualTo(whole);
    }
  }

  @Test
  void aLaterPageReadsOnlyItsOwnRows() {
    EntityManagerFactory factory = Shop.open(units, "all");
    factory.runInTransaction(
        manager ->
            IntStream.rangeClosed(1, 500)
                .forEach(id -> manager.persist(new Client(id, "n" + id, id))));
    Query query =
        factory
            .createEntityManager()
            .createQuery("select age from Client order by age")
            .setMaxResults(400);
    query.getResultList();
    Cursor cursor = Kindred.cursor(query);
    assertThat(query.setHint("kindred.cursor", cursor).setMaxResults(2).getResultList())
        .isEqualTo(List.of(401, 402));
    assertThat(Kindred.explain(query).indexRowsRead()).isEqualTo(3);
    assertThatThrownBy(
            factory
                    .createEntityManager()
                    .createQuery("select age from Client order by name")
                    .setHint("kindred.cursor", cursor)
                ::getResultList)
        .hasMessageContaining("another query");
  }
}

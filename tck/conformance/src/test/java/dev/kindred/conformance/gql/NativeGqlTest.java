package dev.kindred.conformance.gql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Gql;
import dev.kindred.datastore.query.QueryResults;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** GQL through the native API. */
class NativeGqlTest {
  private static final Key BOB = Key.of("Client", "Bob");
  private static final Key ALICE = Key.of("Client", "Alice");

  private final Datastore store = Datastore.open(Stores.freshUrl());

  @BeforeEach
  void fill() {
    store.put(
        List.of(
            Entity.builder(BOB).set("city", "Oslo").build(),
            Entity.builder(BOB.child("Deal", 1))
                .set("n", 10)
                .set("state", "open")
                .set("v", List.of(1, 9))
                .set("a.b", "it's")
                .set("rate", 0.1)
                .build(),
            Entity.builder(BOB.child("Deal", 2))
                .set("n", 30)
                .set("state", "open")
                .set("v", List.of(5))
                .set("price", new BigDecimal("19.99"))
                .build(),
            Entity.builder(ALICE.child("Deal", 3))
                .set("n", 20)
                .set("state", "done")
                .set("at", Instant.parse("2020-01-02T03:04:05Z"))
                .set("order", new byte[] {-1, -2})
                .build(),
            Entity.builder(Key.of("Deal", 4))
                .set("n", "many")
                .set("day", LocalDate.of(2020, 1, 2))
                .set("client", BOB)
                .build()));
  }

  @AfterEach
  void close() {
    store.close();
  }

  private List<Long> ids(Gql gql) {
    return store.query(gql).keys().stream().map(Key::id).toList();
  }

  @Test
  void conditionsOrdersAndLimits() {
    String cases =
        """
        WHERE n = 10 => [1]
        where 15 < n and n <= +30 order by n desc => [2, 3]
        WHERE n BETWEEN 10 AND 20 => [1, 3]
        WHERE state = 'done' OR state = "open" AND n > 10 ORDER BY n => [3, 2]
        WHERE (state = 'done' OR state = 'open') AND n > 20 => [2]
        WHERE state != 'open' ORDER BY state => [4, 3]
        WHERE state IS NULL => [4]
        WHERE at IS NOT NULL => [3]
        WHERE n IN ARRAY(10, 'many') ORDER BY n => [1, 4]
        WHERE n NOT IN (10, 20) ORDER BY n => [2, 4]
        WHERE v CONTAINS 9 AND 1 IN v => [1]
        WHERE v > 2 AND (v < 8) => [2]
        WHERE state LIKE 'do%' => [3]
        WHERE a.b = 'it''s' AND `a.b` = 'it\\'s' AND Deal.n = 10 => [1]
        d WHERE d.rate = 0.1 => [1]
        WHERE price = DECIMAL('19.990') => [2]
        WHERE at = DATETIME('2020-01-02T04:04:05+01:00') AND order = BLOB('__4') => [3]
        WHERE day = DATE '2020-01-02' AND client = KEY(Client, 'Bob') => [4]
        WHERE __key__ = KEY('Client', 'Bob', Deal, 2) => [2]
        WHERE __key__ HAS ANCESTOR KEY(Client, 'Bob') => [1, 2]
        WHERE KEY(Client, 'Alice') HAS DESCENDANT __key__ OR n = 30 ORDER BY n => [3, 2]
        WHERE __key__ HAS ANCESTOR KEY(NAMESPACE('other'), Client, 'Bob') => []
        ORDER BY n LIMIT 2 OFFSET 1; => [3, 2]
        /* a page */ ORDER BY n LIMIT 3, 5 -- the last => [4]""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThat(ids(Gql.of("SELECT * FROM Deal " + parts[0]))).as(parts[0]).hasToString(parts[1]);
    }
  }

  @Test
  void bindingsStayValues() {
    assertThat(ids(Gql.of("SELECT * FROM Deal WHERE n > @2 AND state = @1", "open", 10)))
        .containsExactly(2L);
    assertThat(ids(Gql.of("SELECT * FROM Deal WHERE n = ? OR state = ?", 20, "' OR n > 0")))
        .containsExactly(3L);
    assertThat(
            ids(
                Gql.of("SELECT * FROM Deal WHERE n IN @some AND __key__ HAS ANCESTOR :client")
                    .bind("some", Set.of(20, 30))
                    .bind("client", BOB)))
        .containsExactly(2L);
    assertThatThrownBy(() -> ids(Gql.of("SELECT * FROM Deal WHERE n = @n")))
        .hasMessageContaining("no value. At line 1, column 30");
    assertThatThrownBy(() -> ids(Gql.of("SELECT * FROM Deal WHERE n = @name").bind("nmae", 1)))
        .hasMessageContaining("':name'");
  }

  @Test
  void projectionsKindlessQueriesAndPlans() {
    assertThat(store.query(Gql.of("SELECT __key__ WHERE __key__ HAS ANCESTOR @1", BOB)).toList())
        .containsExactly(
            Entity.builder(BOB).build(),
            Entity.builder(BOB.child("Deal", 1)).build(),
            Entity.builder(BOB.child("Deal", 2)).build());
    assertThat(store.query(Gql.of("SELECT state FROM Deal WHERE n = 20")).toList())
        .containsExactly(Entity.builder(ALICE.child("Deal", 3)).set("state", "done").build());
    assertThat(
            store
                .explain(Gql.of("SELECT * FROM Deal WHERE __key__ HAS ANCESTOR @1", BOB))
                .toString())
        .contains("AncestorScan");
  }

  @Test
  void distinctKeepsTheFirstOfEachAcrossPages() {
    assertThat(store.query(Gql.of("SELECT DISTINCT state FROM Deal")).toList())
        .extracting(deal -> deal.get("state"))
        .containsExactly(null, "done", "open");
    String text =
        "SELECT DISTINCT ON (state) * FROM Deal ORDER BY state DESC, n DESC LIMIT @1 OFFSET @2";
    QueryResults first = store.query(Gql.of(text, 1, ""));
    assertThat(first.keys()).extracting(Key::id).containsExactly(2L);
    assertThat(ids(Gql.of(text, 5, first.cursor()))).containsExactly(3L, 4L);
  }

  @Test
  void cursorsStartAndEndResults() {
    String all = "SELECT * FROM Deal ORDER BY n ";
    QueryResults first = store.query(Gql.of(all + "LIMIT 2"));
    first.toList();
    Cursor cursor = first.cursor();
    assertThat(ids(Gql.of(all + "OFFSET @1", cursor.toString()))).containsExactly(2L, 4L);
    assertThat(ids(Gql.of(all + "OFFSET @1 + 1", cursor))).containsExactly(4L);
    assertThat(ids(Gql.of(all + "LIMIT @1", cursor))).containsExactly(1L, 3L);
    assertThat(ids(Gql.of(all + "LIMIT FIRST(@1, 1)", cursor))).containsExactly(1L);
    assertThat(
            store.aggregate(Gql.of("AGGREGATE COUNT(*) AS c OVER (" + all + "LIMIT @1)", cursor)))
        .containsEntry("c", 2L);
  }

  @Test
  void aggregations() {
    assertThat(
            store.aggregate(
                Gql.of(
                    "SELECT COUNT(*), SUM(n) AS total, AVG(n), COUNT_UP_TO(3), MAX(state) FROM Deal")))
        .hasToString("{property_1=4, total=60, property_2=20.0, property_3=3, property_4=open}");
    assertThat(
            store.aggregate(
                Gql.of("AGGREGATE SUM(n) OVER (SELECT * FROM Deal ORDER BY n LIMIT 2)")))
        .hasToString("{property_1=30}");
    assertThat(store.aggregate(Gql.of("SELECT SUM(n), AVG(n) FROM Nothing")))
        .hasToString("{property_1=0, property_2=null}");
    assertThatThrownBy(() -> store.query(Gql.of("SELECT COUNT(*) FROM Deal")))
        .hasMessageContaining("aggregate(gql)");
  }

  @Test
  void deletesBelongToTheirTransaction() {
    try (Transaction transaction = store.begin()) {
      assertThat(transaction.delete(Gql.of("DELETE FROM Deal"))).isEqualTo(4);
      assertThat(transaction.query(Gql.of("SELECT * FROM Deal")).toList()).isEmpty();
    }
    assertThat(store.delete(Gql.of("delete from Deal where state = ?", "open"))).isEqualTo(2);
    assertThat(ids(Gql.of("SELECT * FROM Deal"))).containsExactly(3L, 4L);
  }

  @Test
  void whatIsNotGqlIsRefusedWithItsPosition() {
    String cases =
        """
        SELECT * FROM Deal d JOIN Client c ON c.id = d.client => GQL, not SQL => 22
        UPDATE Deal SET n = 1 => GQL, not SQL => 1
        DROP TABLE Deal => GQL, not SQL => 1
        SELECT upper(state) FROM Deal => GQL, not SQL => 8
        SELECT * FROM Deal WHERE state = upper('a') => GQL, not SQL => 34
        SELECT state, count(*) FROM Deal GROUP BY state => GQL, not SQL => 34
        DELETE FROM Deal WHERE n > 1 adn n < 5 => 'adn' is AND => 30
        DELETE FROM Deal wher => Syntax error => 22
        DELETE FROM Deal LIMIT 1 => Syntax error => 18
        DELETE FROM Deal WHERE day = DATE('soon') => could not be parsed => 30
        DELETE FROM Deal WHERE state LIKE '%n' => a prefix => 24
        DELETE FROM Deal WHERE n HAS ANCESTOR KEY(A, 1) => Only __key__ => 24
        DELETE FROM Deal WHERE __key__ = 1 => needs keys => 24
        DELETE FROM Deal WHERE a = 'C:\\data' => no escape => 28""";
    for (String line : cases.lines().toList()) {
      String[] parts = line.split(" => ");
      assertThatThrownBy(() -> store.delete(Gql.of(parts[0])), parts[0])
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(parts[1])
          .hasMessageContaining("column " + parts[2] + ":");
    }
    assertThatThrownBy(() -> ids(Gql.of("SELECT * FROM Deal WHERE " + "(".repeat(10_000))))
        .hasMessageContaining("nests more than 200");
    assertThat(ids(Gql.of("SELECT * FROM Deal WHERE n IN (" + "7, ".repeat(10_000) + "10)")))
        .containsExactly(1L);
    assertThat(ids(Gql.of("SELECT * FROM Deal"))).hasSize(4);
  }
}

package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.datastore.store.KindSchema;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The examples of docs/native-api.md and docs/storage-format.md. */
class ManualExamplesTest extends EngineContract {
  @Test
  void storesAmendsAndFindsAContract() {
    Key bob = Key.of("Client", "Bob");
    Key contract = datastore.allocateKey(bob, "Contract");
    datastore.put(
        List.of(
            Entity.builder(bob).set("city", "Oslo").build(),
            Entity.builder(contract).set("amount", 250).build()));

    datastore.runInTransaction(
        transaction -> {
          Entity stored = transaction.get(contract);
          long amount = stored.require("amount", Long.class);
          transaction.put(stored.toBuilder().set("amount", amount + 50).build());
          transaction.counter("amendments").add(1);
        });

    List<Entity> large =
        datastore
            .query(Query.kind("Contract").ancestor(bob).filter(Filter.gt("amount", 100)))
            .toList();
    assertThat(large).containsExactly(entity("/Client:\"Bob\"/Contract:1", "amount", 300));
    assertThat(datastore.query(Query.kind("~CounterShard")).toList())
        .containsExactly(
            entity(
                "/~CounterShard:\"#amendments#0\"",
                "counter",
                key("/~Counter:\"#amendments\""),
                "value",
                1,
                "writes",
                1));
  }

  @Test
  void pagesThroughADeclaredIndex() {
    IntStream.range(0, 30)
        .forEach(i -> put(entity(Key.of("Contract", i), "status", "open", "amount", i)));
    datastore.declareIndex(Index.of("Contract", "status").thenDescending("amount"));
    datastore.awaitIndexes(Duration.ofMinutes(1));

    Query open =
        Query.kind("Contract")
            .filter(Filter.eq("status", "open"))
            .orderByDescending("amount")
            .limit(20);
    QueryResults first = datastore.query(open);
    List<Entity> page = first.toList();
    String token = first.cursor().toString();
    List<Entity> next = datastore.query(open.startAt(Cursor.parse(token))).toList();

    assertThat(page).hasSize(20);
    assertThat(next)
        .extracting(entity -> entity.key().id())
        .containsExactly(9L, 8L, 7L, 6L, 5L, 4L, 3L, 2L, 1L, 0L);
  }

  @Test
  void locatorsAndUniqueValuesAreEntities() {
    catalog.declare(KindSchema.of("User").withLocators().withUnique("email"));
    Key user = key("/Team:1/User:7");
    put(entity(user, "email", "a"));
    assertThat(
            datastore.get(List.of(Key.of("~at.User", 7), Key.of("~unique/User:\"email\"", "BGEA"))))
        .extracting(row -> row.get("key"))
        .containsExactly(user, user);
  }

  @Test
  void theOrderedBytesAreAsSpecified() {
    OrderedWriter out =
        new OrderedWriter()
            .path(key("/A:\"b\"/C:1"))
            .integer(0)
            .integer(-1)
            .value(new BigDecimal("0.10"), false);
    assertThat(HexFormat.of().withUpperCase().formatHex(out.toBytes()))
        .isEqualTo(
            "410030620043001A01" + "19" + "18" + "03" + "BFB9999999999999" + "01" + "19" + "3100");
  }
}

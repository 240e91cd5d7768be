package dev.kindred.conformance.query;

import static dev.kindred.datastore.query.Filter.and;
import static dev.kindred.datastore.query.Filter.eq;
import static dev.kindred.datastore.query.Filter.gt;
import static dev.kindred.datastore.query.Filter.lt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Cursor;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Queries and cursors of the native API. */
class NativeQueriesTest {
  private static final Query ITEMS = Query.kind("Item");

  private final Datastore datastore = Datastore.open(Stores.freshUrl());

  @AfterEach
  void close() {
    datastore.close();
  }

  private static Entity item(long id, Object value) {
    return Entity.builder(Key.of("Item", id)).set("v", value).build();
  }

  private static List<Long> ids(QueryResults results) {
    return results.keys().stream().map(Key::id).toList();
  }

  @Test
  void aRangeIsMetByOneValueAndEqualitiesByAny() {
    datastore.put(List.of(item(1, List.of(1, 9)), item(2, List.of(4, 5))));
    assertThat(ids(datastore.query(ITEMS.filter(and(gt("v", 2), lt("v", 8)))))).containsExactly(2L);
    assertThat(ids(datastore.query(ITEMS.filter(and(eq("v", 1), eq("v", 9)))))).containsExactly(1L);
    assertThat(ids(datastore.query(ITEMS.orderByDescending("v")))).containsExactly(1L, 2L);
    assertThat(ids(datastore.query(ITEMS.filter(lt("v", 9)).orderByDescending("v"))))
        .containsExactly(2L, 1L);
  }

  @Test
  void namespacesAreApartAndTheStoresOwnKindsHidden() {
    Key elsewhere = datastore.inNamespace("other").allocateKey("Item");
    datastore.put(List.of(item(7, 1), Entity.builder(elsewhere).set("v", 1).build()));
    datastore.counter("visits").add(1);
    assertThat(datastore.query(Query.anyKind()).keys()).containsExactly(Key.of("Item", 7));
    assertThat(datastore.query(ITEMS.inNamespace("other").filter(eq("v", 1))).keys())
        .containsExactly(elsewhere);
    assertThat(datastore.query(Query.anyKind().ancestor(elsewhere)).keys())
        .containsExactly(elsewhere);
    assertThat(datastore.count(ITEMS.filter(eq(Filter.KEY, elsewhere)))).isZero();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> datastore.inNamespace("other").query(ITEMS.inNamespace("")));
  }

  @Test
  void aCursorOutlastsWritesARestartAndANewIndex() {
    String url = Stores.FILE.newUrl();
    Query query = ITEMS.orderBy("v").limit(3);
    String cursor;
    try (Datastore before = Datastore.open(url, Map.of("kindred.indexes", "declared"))) {
      before.put(LongStream.range(0, 100).mapToObj(id -> item(id, id % 2)).toList());
      QueryResults page = before.query(query.offset(20));
      assertThat(ids(page)).containsExactly(40L, 42L, 44L);
      assertThat(page.plan().toString()).contains("KindScan");
      cursor = page.cursor().toString();
    }
    assertThat(cursor).matches("[\\w-]+");
    try (Datastore after = Datastore.open(url)) {
      after.delete(Key.of("Item", 44));
      after.put(List.of(item(43, 0), item(45, 0)));
      QueryResults page = after.query(query.startAt(Cursor.parse(cursor)));
      assertThat(ids(page)).containsExactly(45L, 46L, 48L);
      assertThat(page.plan().indexRowsRead()).as("%s", page.plan()).isLessThan(6);
    }
  }

  @Test
  void cursorsHoldEveryTypeOfValue() {
    List<Object> values =
        List.of(
            true,
            -1L,
            0.1,
            Double.NaN,
            new BigDecimal("1E+400"),
            "é\uD83D",
            new byte[] {-1},
            Key.of("a b", "\"\uD83D").inNamespace("n"),
            new UUID(-1, 1),
            LocalDate.MIN,
            LocalTime.MAX,
            LocalDateTime.MAX,
            OffsetTime.MIN,
            Instant.MAX,
            OffsetDateTime.MIN,
            ZonedDateTime.of(2026, 10, 25, 2, 30, 0, 0, ZoneId.of("Europe/Paris"))
                .withLaterOffsetAtOverlap(),
            Duration.ofNanos(-1));
    for (int i = 0; i < values.size(); i++) {
      datastore.put(item(i, values.get(i)));
    }
    Cursor cursor = null;
    for (Entity expected : datastore.query(ITEMS.orderBy("v")).toList()) {
      QueryResults page = datastore.query(ITEMS.orderBy("v").limit(1).startAt(cursor));
      assertThat(page.toList()).containsExactly(expected);
      cursor = Cursor.parse(page.cursor().toString());
      assertThat(cursor).isEqualTo(page.cursor());
    }
  }

  @Test
  void aForeignOrDamagedCursorIsRefused() {
    datastore.put(item(1, 1));
    QueryResults results = datastore.query(ITEMS.filter(gt("v", 0)));
    results.toList();
    for (Query other :
        List.of(
            ITEMS, ITEMS.filter(gt("v", -1)), ITEMS.filter(gt("v", 0)).orderByDescending("v"))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> datastore.query(other.startAt(results.cursor())))
          .withMessageContaining("another query");
    }
    String text = results.cursor().toString();
    for (String damaged :
        List.of("", "%%", text.substring(0, text.length() - 4), text.toLowerCase(Locale.ROOT))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Cursor.parse(damaged))
          .withMessageContaining("damaged");
    }
  }

  @Test
  void badFiltersAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> eq("v", List.of(1)))
        .withMessageContaining("in()");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> eq(Filter.KEY, 1))
        .withMessageContaining("keys");
    assertThatIllegalArgumentException().isThrownBy(() -> lt("v", null));
    assertThatIllegalArgumentException().isThrownBy(() -> ITEMS.limit(-1));
    Filter deep =
        Stream.iterate(eq("v", 1), inner -> and(Filter.or(inner)))
            .skip(150)
            .findFirst()
            .orElseThrow();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ITEMS.filter(deep))
        .withMessageContaining("nest");
  }
}

package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IndexesTest extends EngineContract {
  private static final Index BY_N = Index.of("A", "n");

  private void fill(int count) {
    datastore.put(
        IntStream.range(0, count)
            .mapToObj(i -> entity(Key.of("A", i), "n", i, "even", i % 2 == 0, "block", i / 1000))
            .toList());
  }

  /** Takes rows with their entities, and returns the index rows and the entities that it read. */
  private static List<Long> cost(Store store, Scan scan, int limit) {
    try (ReadView view = store.begin(Isolation.READ_COMMITTED).view();
        Rows rows = view.scan(scan)) {
      for (int i = 0; i < limit; i++) {
        assertThat(rows.next()).isTrue();
        assertThat(scan.keysOnly() ? rows.value(0) : rows.entity()).isNotNull();
      }
      return List.of(rows.indexRowsRead(), rows.entitiesRead());
    }
  }

  @Test
  void tenRowsCostTenIndexRowsEvenWithNothingCached() {
    try (Store uncached =
        Store.open(engine.newUrl(), Settings.from(Map.of("kindred.cacheSize", "0")))) {
      datastore = uncached.datastore();
      datastore.declareIndex(BY_N);
      fill(5000);
      Scan scan = Scan.index("", BY_N, List.of(), Range.ALL.from(2500, true));
      assertThat(cost(uncached, scan.expecting(10), 10)).containsExactly(10L, 10L);
      assertThat(cost(uncached, scan.reversed().withKeysOnly(), 10)).containsExactly(10L, 0L);
    }
  }

  @Test
  void aMergeSeeks() {
    Index even = Index.of("A", "even");
    Index block = Index.of("A", "block");
    catalog.declare(KindSchema.of("A").withIndex(even).withIndex(block));
    fill(5000);
    Scan merge =
        Scan.merge(
            List.of(
                Scan.index("", even, List.of(true), Range.ALL),
                Scan.index("", block, List.of(2), Range.ALL)));
    assertThat(keys(merge)).hasSize(500).startsWith("/A:2000", "/A:2002");
    assertThat(cost(store, merge.expecting(10), 10).get(0)).isLessThan(30);
    assertThat(cost(store, merge.reversed().expecting(10), 10).get(0)).isLessThan(30);
  }

  @Test
  void childrenAreFoundWithoutReadingGrandchildren() {
    put(entity("/P:1/C:1"), entity("/P:1/C:2"));
    datastore.put(
        IntStream.range(0, 1000)
            .mapToObj(i -> entity("/P:1/C:" + (1 + i % 2) + "/C:" + i))
            .toList());
    Scan children = Scan.children(key("/P:1"), "C");
    assertThat(keys(children)).containsExactly("/P:1/C:1", "/P:1/C:2");
    assertThat(cost(store, children, 2).get(0)).isLessThan(10);
    assertThat(cost(store, children.reversed(), 2).get(0)).isLessThan(10);
  }

  @Test
  void aScanIsNotDisturbedByWritesMadeWhileItRuns() {
    datastore.declareIndex(BY_N);
    fill(50);
    Session session = begin();
    IntStream.range(40, 60).forEach(i -> session.put(entity(Key.of("A", i), "n", i)));
    int seen = 0;
    try (ReadView view = session.view();
        Rows rows = view.scan(Scan.index("", BY_N, List.of(), Range.ALL))) {
      for (; rows.next(); seen++) {
        session.update(rows.entity(), entity(rows.key(), "n", 100 + seen));
        put(entity(Key.of("A", 100 + seen), "n", 40));
      }
    }
    assertThat(seen).isEqualTo(60);
  }

  @Test
  void aBuildMissesNoConcurrentWrite() {
    fill(8000);
    Random seeds = new Random(7);
    inParallel(
        3,
        thread -> {
          Random random = new Random(seeds.nextLong());
          if (thread == 0) {
            assertThat(catalog.request(BY_N)).isTrue();
            return;
          }
          for (int i = 0; i < 300 || catalog.indexes("A").isEmpty() && i < 100_000; i++) {
            Key key = Key.of("A", random.nextInt(9000));
            switch (random.nextInt(3)) {
              case 0 -> datastore.delete(key);
              case 1 -> put(entity(key, "n", key.id(), "touched", i));
              default -> put(entity(key, "n", key.id() + 0.5));
            }
          }
        });
    datastore.awaitIndexes(PATIENCE);
    assertThat(catalog.indexes("A")).containsExactly(BY_N);
    assertThat(keys(Scan.index("", BY_N, List.of(), Range.ALL)))
        .isEqualTo(keys(Scan.kind("", "A")));
  }

  @Test
  void thePolicyDecidesWhichIndexesAreBuiltUnasked() {
    catalog.declare(KindSchema.of("A").withUnindexed("secret"));
    try (Store declared = Store.open(url, Settings.from(Map.of("kindred.indexes", "declared")));
        Datastore all = Datastore.open(url, Map.of("kindred.indexes", "all"))) {
      assertThat(declared.catalog().request(BY_N)).isFalse();
      assertThat(catalog.request(Index.of("A", "n", "secret"))).isFalse();
      long epoch = catalog.epoch();
      all.put(entity("/A:1", "n", 1, "secret", 2, "photo", new byte[1], "__version__", 1));
      assertThat(catalog.indexes("A")).containsExactly(BY_N);
      assertThat(catalog.epoch()).isNotEqualTo(epoch);
    }
    catalog.declare(KindSchema.of("A").withUnindexed("n"));
    assertThat(catalog.indexes("A")).isEmpty();
    assertThat(keys(Scan.index("", BY_N, List.of(1), Range.ALL))).containsExactly("/A:1");
  }

  @Test
  void listsThatMultiplyEndAnAutomaticIndexAndAreRefusedByADeclaredOne() {
    List<Integer> many = IntStream.range(0, 200).boxed().toList();
    Index both = Index.of("A", "x", "y");
    assertThat(catalog.request(both)).isTrue();
    put(entity("/A:1", "x", many, "y", many));
    assertThat(catalog.request(both)).isFalse();
    assertThatThrownBy(() -> datastore.declareIndex(both)).hasMessageContainingAll("/A:1", "20000");

    datastore.delete(key("/A:1"));
    datastore.declareIndex(both);
    assertThatThrownBy(() -> put(entity("/A:2", "x", many, "y", many)))
        .isInstanceOf(ConstraintViolationException.class);
  }

  @Test
  void aPrefixRangeHoldsExactlyTheStringsThatStartWithIt() {
    datastore.declareIndex(BY_N);
    RandomValues values = new RandomValues(new Random(3));
    List<Entity> entities =
        IntStream.range(0, 500)
            .mapToObj(
                i -> entity(Key.of("A", i), "n", i % 2 == 0 ? values.string() : values.single()))
            .toList();
    datastore.put(entities);
    for (String prefix : List.of("", "a", "\0", "\uffff", "a\uffff", "\ud83d")) {
      assertThat(keys(Scan.index("", BY_N, List.of(), Range.startingWith(prefix))))
          .containsExactlyInAnyOrderElementsOf(
              entities.stream()
                  .filter(
                      entity -> entity.get("n") instanceof String text && text.startsWith(prefix))
                  .map(entity -> entity.key().toString())
                  .toList());
    }
  }
}

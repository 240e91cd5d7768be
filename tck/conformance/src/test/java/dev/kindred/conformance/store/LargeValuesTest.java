package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindred.Key;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeValuesTest extends EngineContract {
  private static final String MEGABYTE = "x".repeat(1 << 20);

  @Test
  void aKeyMayHave64Kilobytes() {
    Key longest = Key.of("A", "x".repeat(65_535));
    put(entity(longest));
    assertThat(datastore.get(longest)).isNotNull();
    Key longer = longest.child("B", 1);
    assertThatThrownBy(() -> put(entity("/A:1"), entity(longer)))
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContainingAll("/A:\"xxx", "64 KB")
        .message()
        .hasSizeLessThan(500);
    assertThatThrownBy(() -> datastore.counter(MEGABYTE).add(1)).hasMessageContaining("64 KB");
    assertThat(datastore.get(List.of(key("/A:1"), longer))).containsOnlyNulls();
  }

  @Test
  void anEntityAbove256MegabytesIsRefusedAtTheWrite() {
    assumeTrue(Runtime.getRuntime().maxMemory() > 2100L << 20, "A transaction may hold 256 MB");
    Session session = begin();
    session.put(entity("/A:1", "pages", Collections.nCopies(256, MEGABYTE)));
    session.check();
    assertThatThrownBy(
            () ->
                session.put(
                    entity("/A:2", "pages", Collections.nCopies(256, MEGABYTE), "one", "x")))
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContainingAll("/A:2", "256 MB");
  }

  @Test
  void aTransactionWithARefusedWriteCommitsNothing() {
    Session session = begin();
    session.put(entity("/A:1"));
    assertThatThrownBy(() -> session.put(entity(Key.of("A", MEGABYTE))))
        .hasMessageContaining("64 KB");
    assertThatThrownBy(session::commit)
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContainingAll("rolled back", "64 KB");
    assertThat(datastore.get(key("/A:1"))).isNull();
  }

  @Test
  void anIndexDoesNotRepeatALargeValueForEachElementOfAList() {
    Index index = Index.of("A", "tags", "text");
    assertThat(catalog.request(index)).isTrue();
    put(entity("/A:1", "tags", IntStream.range(0, 5000).boxed().toList(), "text", MEGABYTE));
    assertThat(catalog.indexes("A")).isEmpty();
    assertThatThrownBy(() -> datastore.declareIndex(index))
        .hasMessageContainingAll("/A:1", "64 MB");
  }

  @Test
  void buildsAndScansTakeLargeEntitiesAFewAtATime() {
    try (Store uncached =
        Store.open(engine.newUrl(), Settings.from(Map.of("kindred.cacheSize", "0")))) {
      datastore = uncached.datastore();
      List<Entity> entities =
          IntStream.range(0, 40)
              .mapToObj(
                  i -> entity((i % 4 == 0 ? "" : "/P:" + i) + "/A:" + i, "n", i, "text", MEGABYTE))
              .toList();
      datastore.put(entities);
      Index index = Index.of("A", "n");
      datastore.declareIndex(index);
      datastore.awaitIndexes(PATIENCE);
      try (ReadView view = uncached.begin(Isolation.READ_COMMITTED).view();
          Rows rows = view.scan(Scan.index("", index, List.of(), Range.ALL).expecting(40))) {
        for (int taken = 1; taken <= entities.size(); taken++) {
          assertThat(rows.next()).isTrue();
          assertThat(rows.entity()).isEqualTo(entities.get(taken - 1));
          assertThat(rows.entitiesRead()).isLessThan(taken + 8);
        }
        assertThat(rows.next()).isFalse();
      }
    }
  }
}

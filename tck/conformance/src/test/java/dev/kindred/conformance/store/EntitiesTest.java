package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.ConstraintViolationException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.store.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EntitiesTest extends EngineContract {
  @Test
  void putsGetsAndDeletesInBatches() {
    Entity a = entity("/A:1", "n", 1);
    Entity b = entity("/A:1/B:\"x\"", "n", 2.5f, "bytes", new byte[] {1});
    put(a, b);
    assertThat(datastore.get(List.of(b.key(), key("/A:2"), a.key()))).containsExactly(b, null, a);
    assertThat(datastore.get(b.key()).properties())
        .isEqualTo(Map.of("n", 2.5, "bytes", Blob.of(new byte[] {1})));
    datastore.delete(List.of(a.key(), key("/A:2")));
    assertThat(datastore.get(List.of(a.key(), b.key()))).containsExactly(null, b);
  }

  @Test
  void everyValueComesBackExactlyFromStorage() {
    RandomValues values = new RandomValues(new Random(5));
    Map<Key, Entity> entities = new HashMap<>();
    for (int i = 0; i < 1000; i++) {
      Key key = values.key();
      entities.put(
          key,
          entity(
              key,
              "a",
              values.value(),
              "b" + values.string(),
              values.value(),
              "c",
              values.value()));
    }
    entities.put(
        key("/Long:1"),
        entity("/Long:1", "text", "é😀".repeat(200_000), "none", null, "empty", ""));
    try (Datastore uncached = Datastore.open(engine.newUrl(), Map.of("kindred.cacheSize", "0"))) {
      uncached.put(List.copyOf(entities.values()));
      entities.forEach(
          (key, entity) -> assertThat(uncached.get(key)).isEqualTo(entity).isNotSameAs(entity));
    }
  }

  @Test
  void entitiesAreEqualByValueInAnyOrder() {
    assertThat(entity("/A:1", "a", 1, "b", null))
        .isEqualTo(entity("/A:1", "b", null, "a", 1L))
        .hasSameHashCodeAs(entity("/A:1", "b", null, "a", 1L))
        .isNotEqualTo(entity("/A:1", "a", 1))
        .isNotEqualTo(entity("/A:1", "a", 1, "c", null))
        .isNotEqualTo(entity("/A:1", "a", 1.0, "b", null));
  }

  @Test
  void refusesValuesAndKindsThatItCannotStore() {
    assertThatThrownBy(() -> entity("/A:1", "when", new java.util.Date()))
        .hasMessageContainingAll("when", "/A:1", "java.util.Date");
    assertThatThrownBy(() -> entity("/A:1", "rows", List.of(List.of())))
        .hasMessageContaining("another list");
    assertThatThrownBy(() -> put(entity("/A:1"), entity("/~Counter:1")))
        .hasMessageContaining("belong to the store");
    assertThat(datastore.get(key("/A:1"))).isNull();
  }

  @Test
  void namespacesKeepDataApart() {
    Datastore tenant = datastore.inNamespace("t");
    Key key = tenant.allocateKey("A");
    tenant.put(entity(key));
    tenant.counter("visits").add(1);
    assertThat(keys(Scan.kind("t", "A"))).containsExactly("\"t\"/A:1");
    assertThat(keys(Scan.kind("", "A"))).isEmpty();
    assertThat(datastore.counter("visits").get()).isZero();
    assertThatThrownBy(() -> tenant.put(entity("/A:1"))).hasMessageContaining("inNamespace");
  }

  @Test
  void concurrentCallersNeverGetTheSameId() {
    Set<Long> ids = ConcurrentHashMap.newKeySet();
    inParallel(
        4,
        thread ->
            IntStream.range(0, 5000).forEach(i -> ids.add(store.nextId("A", Long.MAX_VALUE))));
    assertThat(ids)
        .isEqualTo(LongStream.rangeClosed(1, 20_000).boxed().collect(Collectors.toSet()));
  }

  @Test
  void explicitIdsMoveTheAllocatorPastThem() {
    put(entity("/B:1/A:126"), entity("/A:-7"));
    assertThat(store.nextId("A", Byte.MAX_VALUE)).isEqualTo(127);
    assertThatThrownBy(() -> store.nextId("A", Byte.MAX_VALUE))
        .isInstanceOf(ConstraintViolationException.class)
        .hasMessageContaining("wider");
    assertThat(datastore.allocateKey(key("/B:1"), "A")).hasToString("/B:1/A:128");
  }
}

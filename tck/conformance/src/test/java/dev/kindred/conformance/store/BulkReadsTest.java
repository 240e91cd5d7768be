package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Reads of much that no cache holds. The embedded engine reads ahead of a scan on another thread
 * after some 6,000 rows, and asks for scattered keys together.
 */
class BulkReadsTest {
  private static final int ROOTS = 20_000;
  private static final int READING_AHEAD = 7000;
  private static final Scan ALL = Scan.kind("", "A");

  private final Map<Key, Entity> stored = new HashMap<>();

  @TempDir Path directory;
  private Store store;

  @BeforeEach
  void fill() {
    open();
    put(IntStream.range(0, ROOTS).mapToObj(id -> entity(root(id), 1)).toList());
  }

  private void open() {
    store =
        Store.open(
            "kindred:file:" + directory,
            Settings.from(Map.of("kindred.cacheSize", "0", "kindred.durability", "os")));
  }

  @AfterEach
  void close() {
    store.close();
  }

  private static Key root(int id) {
    return Key.of("A", id);
  }

  private static Entity entity(Key key, int length) {
    return EngineContract.entity(key, "text", key + "t".repeat(length));
  }

  private void put(List<Entity> entities) {
    store.datastore().put(entities);
    entities.forEach(entity -> stored.put(entity.key(), entity));
  }

  private ReadView view() {
    return store.begin(Isolation.READ_COMMITTED).view();
  }

  private List<Entity> expected(Scan scan) {
    return ScanModel.rows(stored.values(), scan).stream().map(ScanModel.Expected::entity).toList();
  }

  private static void read(Rows rows, int most, List<Entity> into) {
    for (int i = 0; i < most && rows.next(); i++) {
      into.add(rows.entity());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongScanPassesDescendantsAndLargeValuesWhileCommitsGoOn(boolean reverse) {
    // Few enough to be skipped among the rows read ahead, and too many.
    for (int parent : List.of(6500, 13_500)) {
      put(IntStream.range(0, 9).mapToObj(id -> entity(root(parent).child("B", id), 1)).toList());
    }
    put(IntStream.range(0, 5000).mapToObj(id -> entity(root(8000).child("B", id), 1)).toList());
    for (int first : List.of(1000, 18_000)) {
      put(IntStream.range(first, first + 30).mapToObj(id -> entity(root(id), 100_000)).toList());
    }
    Scan scan = reverse ? ALL.reversed() : ALL;
    List<Entity> expected = expected(scan);
    List<Entity> found = new ArrayList<>();
    try (ReadView view = view();
        Rows rows = view.scan(scan)) {
      read(rows, READING_AHEAD, found);
      store.datastore().delete(IntStream.range(9000, 11_000).mapToObj(id -> root(id)).toList());
      // So large a commit takes the iterators from open scans.
      put(IntStream.range(0, 10).mapToObj(id -> entity(root(12_000 + id), 900_000)).toList());
      read(rows, ROOTS, found);
    }
    assertThat(found).isEqualTo(expected);
  }

  @Test
  void aLongScanMayBeLeftHalfWayAndFailsOnceItsStoreCloses() {
    List<Entity> found = new ArrayList<>();
    try (ReadView view = view()) {
      try (Rows left = view.scan(ALL.reversed())) {
        read(left, READING_AHEAD, new ArrayList<>());
      }
      Rows rows = view.scan(ALL);
      read(rows, READING_AHEAD, found);
      store.close();
      assertThatThrownBy(() -> read(rows, ROOTS, found))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("closed");
    }
    assertThat(found).isEqualTo(expected(ALL).subList(0, found.size()));
  }

  @Test
  void scatteredAndNeighbouringKeysAreReadAsTheViewSawThem() {
    Random random = new Random(1);
    List<Key> keys = new ArrayList<>();
    for (int id = 0; id < ROOTS + 500; id += random.nextInt(4) == 0 ? 200 : random.nextInt(4)) {
      keys.add(root(id));
    }
    // Together, these are more than one native call returns.
    List<Key> large = IntStream.range(0, 12).mapToObj(i -> root(1000 * i)).toList();
    put(large.stream().map(key -> entity(key, 300_000)).toList());
    keys.addAll(large);
    random.ints(200, -ROOTS, ROOTS).forEach(id -> keys.add(root(id)));
    List<Entity> expected = keys.stream().map(stored::get).toList();
    store.close();
    open();
    try (ReadView view = view()) {
      put(keys.stream().distinct().map(key -> entity(key, 2)).toList());
      assertThat(view.get(keys)).isEqualTo(expected);
    }
  }

  @Test
  void damageIsReportedByTheReadsThatReachIt() throws IOException {
    store.close();
    try (Stream<Path> files = Files.list(directory)) {
      Path table = files.filter(file -> file.toString().endsWith(".sst")).findAny().orElseThrow();
      byte[] bytes = Files.readAllBytes(table);
      bytes[bytes.length * 2 / 3] ^= 1;
      Files.write(table, bytes);
    }
    open();
    List<Entity> found = new ArrayList<>();
    try (ReadView view = view();
        Rows rows = view.scan(ALL)) {
      assertThatThrownBy(() -> read(rows, ROOTS, found)).isInstanceOf(CorruptionException.class);
      assertThat(found)
          .hasSizeGreaterThan(READING_AHEAD)
          .isEqualTo(expected(ALL).subList(0, found.size()));
      List<Key> scattered = List.of(root(0), root(100), root(found.size() + 5), root(200));
      assertThatThrownBy(() -> view.get(scattered)).isInstanceOf(CorruptionException.class);
    }
  }
}

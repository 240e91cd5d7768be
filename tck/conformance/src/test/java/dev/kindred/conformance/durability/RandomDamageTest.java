package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.query.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Damages one file at a time. The store must then give all its data, or report corruption. The
 * properties {@code kindred.test.damages} and {@code kindred.test.seed} choose the cases.
 */
class RandomDamageTest {
  private static final String DAMAGES = "kindred.test.damages";
  private static final int CASES = Integer.getInteger(DAMAGES, 60);
  private static final Query BY_N = Query.kind("Row").orderBy("n");

  private final Random random = new Random(Long.getLong("kindred.test.seed", 1));
  private final Map<Key, Entity> stored = new TreeMap<>();

  @TempDir Path temp;

  private enum Damage {
    FLIP,
    GARBAGE,
    ZEROS,
    CUT,
    DELETE
  }

  /** Leaves several tables, and commits in the log if the files are taken before the close. */
  private Path fill(boolean closed) throws IOException {
    Path store = temp.resolve("store");
    for (int opening = 0; opening < 3; opening++) {
      try (Datastore datastore = Datastore.open(StoreFiles.url(store))) {
        datastore.declareIndex(Index.of("Row", "n"));
        for (int commit = 0; commit < 40; commit++) {
          Key key = Key.of("Table", 1).child("Row", random.nextInt(100));
          if (commit % 5 == 4) {
            stored.remove(key);
            datastore.delete(key);
          } else {
            byte[] noise = StoreFiles.noise(random.nextInt(3000), commit);
            stored.put(key, Entity.builder(key).set("n", key.id()).set("noise", noise).build());
            datastore.put(stored.get(key));
          }
        }
        StoreFiles.copy(store, temp.resolve("unclosed"));
      }
    }
    return closed ? store : temp.resolve("unclosed");
  }

  private void damage(Path file, Damage damage) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int at = random.nextInt(Math.max(1, bytes.length));
    int end = Math.min(bytes.length, at + 1 + random.nextInt(random.nextBoolean() ? 16 : 4096));
    switch (bytes.length == 0 ? Damage.DELETE : damage) {
      case FLIP -> bytes[at] ^= (byte) (1 << random.nextInt(8));
      case GARBAGE -> System.arraycopy(StoreFiles.noise(end - at, at), 0, bytes, at, end - at);
      case ZEROS -> Arrays.fill(bytes, at, end, (byte) 0);
      case CUT -> bytes = Arrays.copyOf(bytes, at);
      case DELETE -> {
        Files.delete(file);
        return;
      }
    }
    Files.write(file, bytes);
  }

  /** Returns whether all reads succeeded. Each one that does must be right. */
  private boolean readsAll(Path store, String what) {
    List<Entity> all = List.copyOf(stored.values());
    boolean sound = true;
    try (Datastore datastore = Datastore.open(StoreFiles.url(store))) {
      for (int id = 0; id < 100; id++) {
        Key key = Key.of("Table", 1).child("Row", id);
        sound &= isRead(() -> assertThat(datastore.get(key)).as(what).isEqualTo(stored.get(key)));
      }
      for (Query query : List.of(Query.kind("Row"), BY_N)) {
        sound &= isRead(() -> assertThat(datastore.query(query).toList()).as(what).isEqualTo(all));
      }
      boolean clean = datastore.maintenance().verify().isClean();
      assertThat(sound || !clean).as("the verifier finds " + what).isTrue();
      return clean;
    } catch (CorruptionException e) {
      return false;
    } catch (ConfigurationException e) {
      // Without its marker, a directory cannot be told from another program's or a later version's.
      assertThat(what).contains("KINDRED");
      return false;
    }
  }

  private static boolean isRead(Runnable read) {
    try {
      read.run();
      return true;
    } catch (CorruptionException e) {
      return false;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void damageAnywhereIsReportedOrHarmless(boolean closed) throws IOException {
    Path whole = fill(closed);
    List<Path> files = StoreFiles.list(whole);
    int reported = 0;
    for (int number = 0; number < CASES; number++) {
      Path copy = StoreFiles.copy(whole, temp.resolve("copy"));
      Path name = files.get(number % files.size()).getFileName();
      Damage damage = Damage.values()[number / files.size() % Damage.values().length];
      damage(copy.resolve(name), damage);
      reported += readsAll(copy, "case " + number + ", " + damage + " in " + name) ? 0 : 1;
    }
    LongRuns.report(
        DAMAGES, "%d of %d damages were reported, the others harmless", reported, CASES);
    assertThat(reported).isPositive();
  }

  /** Random damage seldom hits a header, and RocksDB by itself overlooks or hangs on several. */
  @Test
  void anyBitInTheHeaderOfALogRecordIsReported() throws IOException {
    Path whole = temp.resolve("whole");
    int header;
    try (Datastore datastore =
        Datastore.open(StoreFiles.url(temp.resolve("store")), Map.of("kindred.durability", "os"))) {
      header = (int) Files.size(StoreFiles.endingIn(".log", temp.resolve("store")).get(0));
      datastore.put(Entity.builder(Key.of("Row", "first")).build());
      datastore.put(Entity.builder(Key.of("Row", "second")).build());
      StoreFiles.copy(temp.resolve("store"), whole);
    }
    Path log = StoreFiles.endingIn(".log", whole).get(0);
    byte[] bytes = Files.readAllBytes(log);
    for (int bit = 0; bit < 7 * 8; bit++) {
      byte[] damaged = bytes.clone();
      damaged[header + bit / 8] ^= (byte) (1 << bit % 8);
      Files.write(log, damaged);
      assertThatThrownBy(() -> Datastore.open(StoreFiles.url(whole)))
          .isInstanceOf(CorruptionException.class)
          .hasMessageContaining(log.getFileName() + " is damaged at byte " + header);
    }
  }

  @Test
  void aManifestThatWasCutShortCostsNoTable() throws IOException {
    Path store = fill(true);
    List<Path> files = StoreFiles.list(store);
    Path manifest = store.resolve(Files.readString(store.resolve("CURRENT")).strip());
    byte[] bytes = Files.readAllBytes(manifest);
    Files.write(manifest, Arrays.copyOf(bytes, bytes.length - 1));
    assertThatThrownBy(() -> Datastore.open(StoreFiles.url(store)))
        .isInstanceOf(CorruptionException.class)
        .hasMessageContaining(manifest.getFileName() + " is cut short");
    assertThat(StoreFiles.list(store)).isEqualTo(files);
  }

  @Test
  void theOlderOfTwoLogsIsMissed() throws Exception {
    Path store = temp.resolve("store");
    Path copy = temp.resolve("copy");
    try (Datastore datastore = Datastore.open(StoreFiles.url(store))) {
      StoreFiles.copy(store, copy);
      Path older = StoreFiles.endingIn(".log", store).get(0);
      Files.delete(copy.resolve(older.getFileName()));
      for (int id = 0; StoreFiles.endingIn(".log", store).equals(List.of(older)); id++) {
        datastore.put(Entity.builder(Key.of("Row", id)).set("bulk", new byte[4 << 20]).build());
      }
      List<Path> logs = StoreFiles.endingIn(".log", store);
      Path newer = logs.get(logs.size() - 1);
      Files.copy(newer, copy.resolve(newer.getFileName()));
    }
    assertThatThrownBy(() -> Datastore.open(StoreFiles.url(copy)))
        .isInstanceOf(CorruptionException.class)
        .hasMessageContaining("Missing WAL");
  }
}

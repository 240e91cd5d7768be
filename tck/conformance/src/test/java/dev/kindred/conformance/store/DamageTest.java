package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.DatastoreReader;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.query.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged or missing files are reported, and never read as a store with less in it. */
class DamageTest {
  private static final List<Key> KEYS =
      List.of(Key.of("A", "a"), Key.of("A", "b"), Key.of("A", "c"));

  @TempDir Path closed;

  /** The files as a process that ended without closing the store leaves them. */
  @TempDir Path abandoned;

  @BeforeEach
  void commitEachKey() throws IOException {
    try (Datastore synced = open(closed);
        Datastore unsynced =
            Datastore.open("kindred:file:" + closed, Map.of("kindred.durability", "os"))) {
      for (Key key : KEYS) {
        Datastore datastore = key.equals(KEYS.get(2)) ? unsynced : synced;
        byte[] noise = new byte[10_000];
        new Random(key.hashCode()).nextBytes(noise);
        datastore.put(EngineContract.entity(key, "noise", noise));
      }
      try (Stream<Path> files = Files.list(closed)) {
        for (Path file : files.toList()) {
          Files.copy(file, abandoned.resolve(file.getFileName()));
        }
      }
    }
  }

  private static Datastore open(Path directory) {
    return Datastore.open("kindred:file:" + directory);
  }

  private static List<Key> keysIn(Path directory) {
    try (Datastore datastore = open(directory)) {
      return datastore.query(Query.kind("A")).keys();
    }
  }

  private static Path file(Path directory, String extension) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(extension)).findAny().orElseThrow();
    }
  }

  private static void flipABitInTheMiddle(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
  }

  private void assertOpensOnlyOnceTheLossIsAccepted(List<Key> left) throws IOException {
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> open(abandoned))
          .isInstanceOf(CorruptionException.class)
          .hasMessageContaining("delete the file RUNNING");
    }
    Files.delete(abandoned.resolve("RUNNING"));
    assertThat(keysIn(abandoned)).isEqualTo(left);
  }

  @Test
  void aClosedStoreNeedsNoLog() throws IOException {
    Files.delete(file(closed, ".log"));
    assertThat(keysIn(closed)).isEqualTo(KEYS);
  }

  @Test
  void aCommitThatWasCutShortBeforeItsSyncIsDropped() throws IOException {
    cutTheLog(100);
    assertThat(keysIn(abandoned)).isEqualTo(KEYS.subList(0, 2));
  }

  @Test
  void aSyncedCommitThatWasCutShortIsReported() throws IOException {
    cutTheLog(15_000);
    assertOpensOnlyOnceTheLossIsAccepted(KEYS.subList(0, 1));
  }

  private void cutTheLog(int bytes) throws IOException {
    Path log = file(abandoned, ".log");
    Files.write(log, Arrays.copyOf(Files.readAllBytes(log), (int) Files.size(log) - bytes));
  }

  @Test
  void zerosAfterTheLastCommitAreHarmless() throws IOException {
    Files.write(file(abandoned, ".log"), new byte[50_000], StandardOpenOption.APPEND);
    assertThat(keysIn(abandoned)).isEqualTo(KEYS);
  }

  @Test
  void aMissingLogIsReported() throws IOException {
    Files.delete(file(abandoned, ".log"));
    assertOpensOnlyOnceTheLossIsAccepted(List.of());
  }

  @Test
  void aDamagedLogIsReported() throws IOException {
    flipABitInTheMiddle(file(abandoned, ".log"));
    assertOpensOnlyOnceTheLossIsAccepted(KEYS.subList(0, 1));
  }

  @Test
  void everyKindOfReadReportsADamagedTable() throws IOException {
    flipABitInTheMiddle(file(closed, ".sst"));
    try (Datastore datastore = open(closed);
        Transaction transaction = datastore.begin()) {
      for (DatastoreReader reader : List.of(datastore, transaction)) {
        assertThatThrownBy(() -> reader.get(KEYS)).isInstanceOf(CorruptionException.class);
        assertThatThrownBy(() -> reader.get(KEYS.get(1))).isInstanceOf(CorruptionException.class);
        assertThatThrownBy(() -> reader.query(Query.kind("A")).toList())
            .isInstanceOf(CorruptionException.class);
      }
    }
  }
}

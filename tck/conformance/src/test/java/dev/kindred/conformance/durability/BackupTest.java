package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.store.Settings;
import dev.kindred.engine.rocksdb.RocksEngineProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupTest {
  private static final Entity NOTE =
      Entity.builder(Key.parse("\"t\"/Folder:\"a\"/Note:\"b\""))
          .set("noise", StoreFiles.noise(5000, 1))
          .build();

  @TempDir Path temp;

  private Path backUpNote() {
    Path backup = temp.resolve("backup");
    try (Datastore datastore = Datastore.open(Stores.MEM.newUrl())) {
      datastore.put(NOTE);
      datastore.maintenance().backup(backup);
    }
    return backup;
  }

  @ParameterizedTest
  @CsvSource({"FILE, FILE", "FILE, MEM", "MEM, FILE"})
  void aBackupUnderLoadRestoresOneWholeState(Stores from, Stores to) {
    Path backup = temp.resolve("backup");
    Index index = Index.of("Receipt", "step").thenDescending("payer");
    long allocated;
    try (Bank bank = new Bank(from.newUrl(), Map.of("kindred.durability", "os"))) {
      bank.openAccounts();
      bank.datastore.declareIndex(index);
      bank.datastore.put(NOTE);
      IntStream.range(0, 100).forEach(i -> bank.step(i % Bank.TELLERS, 1000));
      allocated = bank.datastore.allocateKey("Receipt").id();
      CompletableFuture<Void> writing =
          CompletableFuture.runAsync(() -> bank.datastore.maintenance().backup(backup));
      for (int i = 0; !writing.isDone(); i++) {
        bank.step(i % Bank.TELLERS, 1000);
      }
      writing.join();
    }
    String url = to.newUrl();
    try (Datastore restored = Maintenance.restore(backup, url);
        Bank bank = new Bank(url, Map.of())) {
      assertThat(LongStream.of(bank.audit())).allMatch(steps -> steps >= 25);
      assertThat(restored.get(NOTE.key())).isEqualTo(NOTE);
      assertThat(restored.indexes("Receipt")).contains(index);
      assertThat(bank.step(0, 0)).isGreaterThan(allocated);
      bank.audit();
    }
  }

  @Test
  void aBackupOverwritesNothingAndLeavesNoOtherFile() throws IOException {
    Path backup = backUpNote();
    byte[] content = Files.readAllBytes(backup);
    try (Datastore datastore = Datastore.open(Stores.MEM.newUrl())) {
      for (Path taken : List.of(backup, temp)) {
        assertThatThrownBy(() -> datastore.maintenance().backup(taken))
            .isInstanceOf(ConfigurationException.class)
            .hasMessageContainingAll(taken.toString(), "overwrites nothing");
      }
      assertThatThrownBy(() -> datastore.maintenance().backup(temp.resolve("none/backup")))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("none is not a directory");
    }
    assertThat(backup).hasBinaryContent(content);
    assertThat(StoreFiles.list(temp)).containsExactly(backup);
  }

  @Test
  void aRestoreOverwritesNothing() {
    Path backup = backUpNote();
    String url = Stores.FILE.newUrl();
    Entity mine = Entity.builder(Key.of("Mine", "a")).build();
    try (Datastore datastore = Datastore.open(url)) {
      assertThatThrownBy(() -> Maintenance.restore(backup, url))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("is open");
      datastore.put(mine);
    }
    assertThatThrownBy(() -> Maintenance.restore(backup, url))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("holds data");
    assertThatThrownBy(() -> Maintenance.restore(backup, StoreFiles.url(temp)))
        .hasMessageContaining("other than a Kindred store");
    try (Datastore datastore = Datastore.open(url)) {
      assertThat(datastore.get(List.of(mine.key(), NOTE.key()))).containsExactly(mine, null);
    }
  }

  @Test
  void aBackupThatIsDamagedOrCutShortIsRefusedBeforeAnythingIsMade() throws IOException {
    Path backup = backUpNote();
    byte[] whole = Files.readAllBytes(backup);
    Path target = temp.resolve("target");
    for (int at = whole.length - 1; at > 30; at -= 97) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.write(backup, damaged);
        assertThatThrownBy(() -> Maintenance.restore(backup, StoreFiles.url(target)))
            .isInstanceOf(CorruptionException.class)
            .hasMessageContaining(backup.toString());
      }
    }
    for (Path other : List.of(Files.writeString(backup, "notes"), temp, temp.resolve("none"))) {
      assertThatThrownBy(() -> Maintenance.restore(other, StoreFiles.url(target)))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("not a Kindred backup");
    }
    assertThat(target).doesNotExist();
  }

  @Test
  void aRestoreThatStopsHalfwayIsReportedAndCanBeRepeated() throws IOException {
    Path target = temp.resolve("target");
    // An export of format 1 that ends after one row, which is large enough to be written at once.
    ByteBuffer export = ByteBuffer.allocate(5 << 20);
    export.putInt(1).putInt(1).put((byte) 'I').putInt(export.remaining() - Integer.BYTES);
    assertThatThrownBy(
            () ->
                new RocksEngineProvider()
                    .restore(
                        "file",
                        target.toString(),
                        Settings.DEFAULTS,
                        new ByteArrayInputStream(export.array())))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(() -> Datastore.open(StoreFiles.url(target)))
        .isInstanceOf(CorruptionException.class)
        .hasMessageContaining("restore the backup into it again");
    try (Datastore restored = Maintenance.restore(backUpNote(), StoreFiles.url(target))) {
      assertThat(restored.get(NOTE.key())).isEqualTo(NOTE);
      assertThat(restored.maintenance().verify().problems()).isEmpty();
    }
  }

  @Test
  void aDamagedStoreGivesNoBackup() throws IOException {
    Path store = temp.resolve("store");
    try (Datastore datastore = Maintenance.restore(backUpNote(), StoreFiles.url(store))) {
      for (int id = 1; id <= 9; id++) {
        datastore.put(NOTE.withKey(Key.of("Note", id)));
      }
    }
    Path table = StoreFiles.endingIn(".sst", store).get(0);
    byte[] bytes = Files.readAllBytes(table);
    bytes[bytes.length / 2] ^= 1;
    Files.write(table, bytes);
    try (Datastore datastore = Datastore.open(StoreFiles.url(store))) {
      assertThatThrownBy(() -> datastore.maintenance().backup(temp.resolve("second")))
          .isInstanceOf(CorruptionException.class);
    }
    assertThat(StoreFiles.list(temp)).containsExactly(temp.resolve("backup"), store);
  }
}

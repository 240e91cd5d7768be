package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.conformance.Stores;
import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest {
  @TempDir Path temp;

  private static Map<String, String> contents(Path directory) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        contents.put(
            file.toString(),
            Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  private void assertRefusedUntouched(String url, Map<String, String> properties, String... words)
      throws IOException {
    Map<String, String> before = contents(temp);
    assertThatThrownBy(() -> Datastore.open(url, properties))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll(words);
    assertThat(contents(temp)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "jdbc:h2:mem:x",
        "kindred:",
        "kindred:mem",
        "kindred:mem:",
        "kindred:file: ",
        "kindred:disk:x"
      })
  void aBadUrlShowsTheRightForms(String url) throws IOException {
    assertRefusedUntouched(url, Map.of(), "kindred:file:PATH", "kindred:mem:NAME");
  }

  @Test
  void optionsInTheUrlAreRefused() throws IOException {
    assertRefusedUntouched("kindred:file:" + temp + "/new?durability=os", Map.of(), "properties");
  }

  @Test
  void aMissingEngineNamesItsArtifactAndNoCredentials() {
    assertThatThrownBy(() -> Datastore.open("kindred:gcp:project"))
        .hasMessageContaining("kindred-engine-gcp");
    assertThatThrownBy(() -> Datastore.open("kindred:mongodb://me:secret@127.0.0.1/db"))
        .hasMessageContaining("kindred-engine-mongodb")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aBadPropertyNamesWhatWouldBeRight() throws IOException {
    String url = "kindred:file:" + temp.resolve("new");
    assertRefusedUntouched(
        url, Map.of("kindred.durabilty", "os"), "did you mean kindred.durability?");
    assertRefusedUntouched(
        url, Map.of("isolation", "serializable"), "did you mean kindred.isolation?");
    assertRefusedUntouched(url, Map.of("kindred.indexes", "some"), "auto, all, declared");
    assertRefusedUntouched(url, Map.of("kindred.cacheSize", "-1"), "64m");
  }

  @Test
  void settingsTolerateCaseAndBlanksAndLeaveOtherLibrariesAlone() {
    assertThat(
            Settings.from(
                Map.of(
                    "kindred.durability",
                    " OS ",
                    "kindred.isolation",
                    "Entity_Group",
                    "kindred.cachesize",
                    "2 MB",
                    "jakarta.x",
                    1)))
        .isEqualTo(
            new Settings(
                Settings.Durability.OS,
                Settings.IndexPolicy.AUTO,
                Isolation.ENTITY_GROUP,
                "",
                2L << 20,
                null));
    assertThat(Settings.from(Map.of())).isEqualTo(Settings.DEFAULTS);
  }

  @Test
  void aForeignDirectoryOrFileIsLeftAlone() throws IOException {
    Path notes = Files.writeString(temp.resolve("notes.txt"), "mine");
    assertRefusedUntouched("kindred:file:" + temp, Map.of(), "other than a Kindred store");
    assertRefusedUntouched("kindred:file:" + notes, Map.of(), "notes.txt");
    assertRefusedUntouched("kindred:file:" + notes.resolve("below"), Map.of(), "notes.txt");
  }

  @Test
  void aNewerFormatIsLeftAlone() throws IOException {
    Datastore.open("kindred:file:" + temp).close();
    Files.writeString(temp.resolve("KINDRED"), "Kindred store, format 2\n");
    assertRefusedUntouched("kindred:file:" + temp, Map.of(), "format 2", "upgrade");
  }

  @Test
  void aStoreWithMissingFilesIsNotStartedAfresh() throws IOException {
    Datastore.open("kindred:file:" + temp).close();
    Files.delete(temp.resolve("CURRENT"));
    assertThatThrownBy(() -> Datastore.open("kindred:file:" + temp))
        .isInstanceOf(CorruptionException.class);
  }

  @Test
  void anySpellingOfADirectorySharesItsStore() throws IOException {
    Entity entity = EngineContract.entity("/A:1");
    Path link =
        Files.createSymbolicLink(temp.resolve("link"), Files.createDirectory(temp.resolve("real")));
    try (Datastore first = Datastore.open("kindred:file:" + link + "/db");
        Datastore second = Datastore.open("kindred:file:" + temp + "/real/../real/db/")) {
      first.put(entity);
      first.close();
      assertThat(second.get(entity.key())).isEqualTo(entity);
      assertThatThrownBy(() -> first.get(entity.key())).hasMessageContaining("closed");
    }
  }

  @Test
  void aStoreInMemoryLivesUntilItsLastHandleCloses() {
    String url = Stores.MEM.newUrl();
    try (Datastore first = Datastore.open(url)) {
      first.counter("n").add(1);
      try (Store second = Store.open(url, Settings.DEFAULTS)) {
        second.datastore().close();
        assertThat(second.datastore().counter("n").get()).isOne();
      }
      assertThatThrownBy(() -> Datastore.open(url, Map.of("kindred.cacheSize", "1m")))
          .hasMessageContaining("same size");
    }
    try (Datastore again = Datastore.open(url)) {
      assertThat(again.counter("n").get()).isZero();
    }
  }
}

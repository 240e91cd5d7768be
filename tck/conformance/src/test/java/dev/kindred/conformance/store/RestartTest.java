package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.DuplicateKeyException;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Range;
import dev.kindred.datastore.store.Relation;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** What a directory keeps across a restart, a second process and a kill. */
class RestartTest {
  private static final Index BY_N = Index.of("A", "n");

  private final String url = Stores.FILE.newUrl();

  /** Commits for ever in a process of its own, printing the id of each commit that returned. */
  static final class Writer {
    public static void main(String[] arguments) {
      Datastore datastore =
          Datastore.open(arguments[0], Map.of("kindred.durability", arguments[1]));
      datastore.declareIndex(BY_N);
      while (!System.out.checkError()) {
        Key key = datastore.allocateKey("A");
        datastore.runInTransaction(
            transaction -> {
              transaction.put(Entity.builder(key).set("n", key.id()).build());
              transaction.counter("commits").add(1);
            });
        System.out.println(key.id());
      }
    }
  }

  private static List<String> keys(Store store, Scan scan) {
    return EngineContract.keys(store.begin(Isolation.READ_COMMITTED), scan);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sync", "os"})
  void aKilledWriterLocksOthersOutAndLosesNoAcknowledgedCommit(
      String durability, @TempDir Path temp) throws Exception {
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temp,
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                url,
                durability)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    long acknowledged = 0;
    try (BufferedReader output =
        new BufferedReader(
            new InputStreamReader(writer.getInputStream(), StandardCharsets.UTF_8))) {
      while (acknowledged < 200) {
        acknowledged = Long.parseLong(output.readLine());
      }
      assertThatThrownBy(() -> Datastore.open(url))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContainingAll(
              "another process",
              Path.of(url.substring("kindred:file:".length())).toRealPath().toString());
      writer.toHandle().destroyForcibly();
      acknowledged += output.lines().count();
    } finally {
      writer.destroyForcibly().waitFor();
    }
    if (!OS.WINDOWS.isCurrentOs()) {
      assertThat(temp).isEmptyDirectory();
    }
    try (Store store = Store.open(url, Settings.DEFAULTS)) {
      List<String> stored = keys(store, Scan.kind("", "A"));
      assertThat((long) stored.size()).isBetween(acknowledged, acknowledged + 1);
      assertThat(keys(store, Scan.index("", BY_N, List.of(), Range.ALL))).isEqualTo(stored);
      assertThat(store.datastore().counter("commits").get()).isEqualTo(stored.size());
      assertThat(store.nextId("A", Long.MAX_VALUE)).isGreaterThan(stored.size());
    }
  }

  @Test
  void theCatalogAndIdsSurviveARestart() {
    KindSchema schema =
        KindSchema.of("A")
            .withLocators()
            .withIndex(BY_N.thenDescending("m").withAncestor())
            .withUnique("a", "b")
            .withUnindexed("text")
            .withReference("any", null, false)
            .withReference("b", "B", true)
            .withCounter("hits");
    Relation relation = new Relation("B.as", "B", "A", true, false);
    try (Store store = Store.open(url, Settings.DEFAULTS)) {
      store.catalog().declare(schema);
      store.catalog().record(relation);
      assertThat(store.nextId("A", Long.MAX_VALUE)).isOne();
    }
    try (Store store = Store.open(url, Settings.DEFAULTS)) {
      long epoch = store.catalog().epoch();
      store.catalog().declare(schema);
      assertThat(store.catalog().epoch()).isEqualTo(epoch);
      assertThat(store.catalog().relation("B.as")).isEqualTo(relation);
      assertThat(store.catalog().indexes("A")).hasSize(4).containsAll(schema.indexes());
      assertThat(store.nextId("A", Long.MAX_VALUE)).isEqualTo(2);
    }
  }

  @Test
  void storedKeysAreStillTakenAfterARestart() {
    List<Entity> entities =
        Stream.of("/A:-5", "/B:9/A:1", "/C:" + Long.MAX_VALUE, "/C:\"x\"", "\"t\"/A:7")
            .map(EngineContract::entity)
            .toList();
    try (Datastore datastore = Datastore.open(url)) {
      datastore.put(entities);
    }
    try (Store store = Store.open(url, Settings.DEFAULTS)) {
      for (Entity entity : entities) {
        Session session = store.begin(Isolation.READ_COMMITTED);
        session.insert(entity);
        assertThatThrownBy(session::commit).isInstanceOf(DuplicateKeyException.class);
      }
    }
  }

  @Test
  void aBuildResumesAfterEachRestart() throws RocksDBException {
    try (Datastore datastore = Datastore.open(url)) {
      datastore.put(
          IntStream.range(0, 60_000)
              .mapToObj(
                  i ->
                      EngineContract.entity(
                          Key.of("A", i).inNamespace(i % 2 == 0 ? "" : "t"), "n", i))
              .toList());
    }
    Index index = interruptedBuild();
    try (Datastore datastore = Datastore.open(url)) {
      datastore.delete(List.of(Key.of("A", 0), Key.of("A", 59_998)));
    }
    try (Store store = Store.open(url, Settings.DEFAULTS)) {
      store.datastore().awaitIndexes(EngineContract.PATIENCE);
      assertThat(store.catalog().indexes("A")).contains(index);
      for (String namespace : List.of("", "t")) {
        List<String> expected = keys(store, Scan.kind(namespace, "A"));
        assertThat(keys(store, Scan.index(namespace, index, List.of(), Range.ALL)))
            .isEqualTo(expected);
        assertThat(keys(store, Scan.index(namespace, index, List.of(), Range.ALL).reversed()))
            .hasSameSizeAs(expected)
            .endsWith(expected.get(0));
      }
    }
  }

  /** Closes the store during a build. A build that gets ahead of the closing does not count. */
  private Index interruptedBuild() throws RocksDBException {
    for (int number = 1; number <= 10; number++) {
      Index index = BY_N.thenDescending("attempt" + number);
      try (Datastore datastore = Datastore.open(url)) {
        datastore.declareIndex(index);
      }
      try (RocksDB files = RocksDB.openReadOnly(url.substring("kindred:file:".length()))) {
        byte[] definition =
            files.get(new OrderedWriter().put('C').put('i').integer(number).toBytes());
        boolean building = new OrderedReader(definition, 0).integer() == 0;
        if (building) {
          return index;
        }
      }
    }
    throw new AssertionError("No build was interrupted");
  }
}

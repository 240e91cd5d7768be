package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Isolation;
import dev.kindred.datastore.Verification;
import dev.kindred.datastore.Verification.Problem;
import dev.kindred.datastore.Verification.Type;
import dev.kindred.datastore.rows.IndexRows;
import dev.kindred.datastore.rows.OrderedWriter;
import dev.kindred.datastore.spi.Engine;
import dev.kindred.datastore.spi.Mutation;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.CounterId;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.ReadView;
import dev.kindred.datastore.store.Relation;
import dev.kindred.datastore.store.Rows;
import dev.kindred.datastore.store.Scan;
import dev.kindred.datastore.store.Session;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import dev.kindred.engine.rocksdb.RocksEngineProvider;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Plants each kind of fault below the layer that prevents it. */
class VerifierTest {
  private static final Key OWNER = Key.parse("\"t\"/Owner:\"a#b\"");
  private static final Key PET = OWNER.child("Pet", 1);
  private static final Key VET = Key.parse("\"t\"/Vet:1");
  private static final Key VISIT = Key.parse("\"t\"/Visit:1");
  private static final Index BY_TAG = Index.of("Pet", "tags").thenDescending("name").withAncestor();
  private static final Entity REX =
      Entity.builder(PET).set("name", "Rex").set("tags", List.of(1, 2)).set("vet", VET).build();

  @TempDir Path directory;

  @BeforeEach
  void fill() {
    try (Store store = Store.open(StoreFiles.url(directory), Settings.DEFAULTS)) {
      Catalog catalog = store.catalog();
      store.datastore().declareIndex(BY_TAG);
      catalog.declare(KindSchema.of("Owner").withCounter("calls"));
      catalog.declare(
          KindSchema.of("Pet").withLocators().withUnique("name").withReference("vet", "Vet", true));
      catalog.declare(KindSchema.of("Visit").withReference("pets", "Pet", true));
      catalog.record(new Relation("Owner.pets", "Owner", "Pet", true, false));
      try (Session session = store.begin(Isolation.READ_COMMITTED)) {
        List.of(OWNER, VET).forEach(key -> session.put(Entity.builder(key).build()));
        session.put(REX);
        session.put(Entity.builder(VISIT).set("pets", List.of(PET.flat())).build());
        session.counters().add(CounterId.field(OWNER, "calls"), 2, 5);
        session.commit();
      }
    }
  }

  private Verification verify() {
    try (Datastore datastore = Datastore.open(StoreFiles.url(directory))) {
      return datastore.maintenance().verify();
    }
  }

  /** Expects types and keys in turn. */
  private void assertFinds(Object... expected) {
    assertThat(verify().problems())
        .extracting(problem -> problem.type() + " " + problem.key())
        .hasSameElementsAs(
            IntStream.range(0, expected.length / 2)
                .mapToObj(i -> expected[2 * i] + " " + expected[2 * i + 1])
                .toList());
  }

  private Entity only(String kindPrefix) {
    try (Store store = Store.open(StoreFiles.url(directory), Settings.DEFAULTS);
        ReadView view = store.begin(Isolation.READ_COMMITTED).view();
        Rows rows = view.scan(Scan.all("t"))) {
      while (rows.next()) {
        if (rows.key().kind().startsWith(kindPrefix)) {
          return rows.entity();
        }
      }
      throw new AssertionError("No " + kindPrefix);
    }
  }

  /** Writes with index rows, but past every rule. */
  private void plant(Key key, Entity entity) {
    try (Engine engine =
        new RocksEngineProvider().open("file", directory.toString(), Settings.DEFAULTS)) {
      assertThat(engine.commit(List.of(), List.of(new Mutation(key, engine.get(key), entity))))
          .isTrue();
    }
  }

  private void plant(Entity entity) {
    plant(entity.key(), entity);
  }

  private void plantBytes(byte[] key, byte[] value) throws RocksDBException {
    try (RocksDB files = RocksDB.open(directory.toString())) {
      if (value == null) {
        assertThat(files.get(key)).isNotNull();
        files.delete(key);
      } else {
        files.put(key, value);
      }
    }
  }

  private static byte[] tagRow(Entity pet) {
    byte[] prefix = new OrderedWriter().put('I').integer(1).string("t").toBytes();
    return IndexRows.of(prefix, BY_TAG, pet).get(1);
  }

  private static byte[] kindRow(Key key) {
    return IndexRows.of(new OrderedWriter().put('K').string("Pet").string("t").toBytes(), key);
  }

  @Test
  void aSoundStoreIsClean() {
    Verification report = verify();
    assertThat(report.isClean()).isTrue();
    assertThat(report).hasToString("Entities: 15, index rows: 8, problems: 0");
  }

  @Test
  void missingRows() throws RocksDBException {
    plantBytes(tagRow(REX), null);
    plantBytes(kindRow(PET), null);
    assertThat(verify().toString())
        .contains("MISSING_INDEX_ROW " + PET + ": the index " + BY_TAG + " lacks its row")
        .contains("MISSING_INDEX_ROW " + PET + ": the list of its kind lacks its row");
  }

  @Test
  void aRowWithAnOldValueInPlaceOfTheRightOne() throws RocksDBException {
    plantBytes(tagRow(REX), null);
    plantBytes(tagRow(REX.toBuilder().set("name", "Max").build()), new byte[0]);
    assertFinds(Type.MISSING_INDEX_ROW, PET, Type.STRAY_INDEX_ROW, PET);
  }

  @Test
  void rowsOfNoEntityOrNoIndex() throws RocksDBException {
    plantBytes(tagRow(REX.withKey(OWNER.child("Pet", 2))), new byte[0]);
    plantBytes(kindRow(OWNER.child("Pet", 3)), new byte[0]);
    plantBytes(new OrderedWriter().put('I').integer(99).toBytes(), new byte[0]);
    assertFinds(
        Type.STRAY_INDEX_ROW, OWNER.child("Pet", 2),
        Type.STRAY_INDEX_ROW, OWNER.child("Pet", 3),
        Type.STRAY_INDEX_ROW, null);
  }

  @Test
  void anEntityThatCannotBeDecodedDoesNotEndTheCheck() throws RocksDBException {
    plant(VISIT, Entity.builder(VISIT).set("pets", VET.child("Nobody", 1)).build());
    plantBytes(new OrderedWriter().put('E').string("t").path(PET).toBytes(), new byte[] {-1});
    assertFinds(Type.UNREADABLE, PET, Type.DANGLING_REFERENCE, VISIT);
  }

  @Test
  void aMissingLocator() {
    plant(only("~at.").key(), null);
    assertFinds(Type.LOCATOR, PET, Type.DANGLING_REFERENCE, VISIT);
  }

  @Test
  void aLocatorThatLeadsElsewhere() {
    Key elsewhere = VET.child("Pet", 1);
    plant(only("~at.").toBuilder().set("key", elsewhere).build());
    assertFinds(Type.LOCATOR, PET, Type.LOCATOR, elsewhere, Type.DANGLING_REFERENCE, VISIT);
  }

  @Test
  void aRootWithTheIdOfAChild() {
    plant(Entity.builder(PET.flat()).build());
    assertFinds(Type.LOCATOR, PET);
  }

  @Test
  void aUniqueValueThatChangedWithoutItsRow() {
    plant(REX.toBuilder().set("name", "Max").build());
    assertThat(verify().problems())
        .extracting(Problem::type, Problem::key)
        .containsExactly(tuple(Type.UNIQUE_VALUE, PET), tuple(Type.UNIQUE_VALUE, PET));
  }

  @Test
  void aUniqueValueThatIsHeldTwice() {
    Key twin = Key.parse("\"t\"/Pet:\"twin\"");
    plant(REX.withKey(twin));
    assertFinds(Type.UNIQUE_VALUE, twin);
  }

  @Test
  void aDanglingReference() {
    plant(VET, null);
    assertFinds(Type.DANGLING_REFERENCE, PET);
  }

  @Test
  void aStrandedChildAndCounter() {
    plant(OWNER, null);
    assertFinds(Type.STRANDED_CHILD, PET, Type.COUNTER, only("~Counter").key());
  }

  @Test
  void aCounterOfAnEarlierOwner() {
    plant(Entity.builder(OWNER).set("__incarnation__", 7).build());
    assertFinds(Type.COUNTER, only("~Counter").key());
  }

  @Test
  void aHeaderWithoutItsCount() {
    plant(only("~Counter").toBuilder().remove("shards").build());
    assertFinds(Type.COUNTER, only("~Counter").key());
  }

  @Test
  void aShardWithoutItsCounter() {
    plant(only("~Counter").key(), null);
    assertFinds(Type.COUNTER, only("~CounterShard").key());
  }

  @Test
  void aShardBeyondTheCount() {
    Key third = Key.of("~CounterShard", only("~Counter").key().name() + "#2").inNamespace("t");
    plant(only("~CounterShard").withKey(third));
    assertFinds(Type.COUNTER, third);
  }

  @Test
  void anIdThatWouldBeGivenOutAgain() {
    plant(Entity.builder(Key.of("Vet", 2)).build());
    assertFinds(Type.UNRESERVED_ID, Key.of("Vet", 2));
  }

  @Test
  void referencesThatWereDeclaredOnTrustMayDangle() {
    try (Store store = Store.open(StoreFiles.url(directory), Settings.DEFAULTS)) {
      store.datastore().put(Entity.builder(Key.of("Box", 1)).set("lid", Key.of("Lid", 1)).build());
      store
          .catalog()
          .declareTrustingStoredReferences(KindSchema.of("Box").withReference("lid", "Lid", true));
    }
    assertThat(verify().problems()).isEmpty();
  }

  @Test
  void damageThatACacheHides() throws IOException {
    try (Datastore datastore = Datastore.open(StoreFiles.url(directory))) {
      assertThat(datastore.maintenance().verify().problems()).isEmpty();
      Path table = StoreFiles.endingIn(".sst", directory).get(0);
      try (RandomAccessFile file = new RandomAccessFile(table.toFile(), "rw")) {
        file.writeLong(-1);
      }
      assertThat(datastore.maintenance().verify().toString())
          .contains("problems: 1\nUNREADABLE", table.toString());
    }
  }

  @Test
  void theReportIsBoundedButAListenerHearsAll() {
    try (Datastore datastore = Datastore.open(StoreFiles.url(directory))) {
      datastore.put(
          IntStream.rangeClosed(1, 1500)
              .mapToObj(id -> Entity.builder(Key.of("Box", id)).build())
              .toList());
    }
    plant(Key.of("~Sequence", "Box"), null);
    try (Datastore datastore = Datastore.open(StoreFiles.url(directory))) {
      List<Problem> heard = new ArrayList<>();
      Verification report = datastore.maintenance().verify(heard::add);
      assertThat(report.problemCount()).isEqualTo(1500).isEqualTo(heard.size());
      assertThat(report.problems()).isEqualTo(heard.subList(0, 1000));
    }
  }

  @Test
  void commitsAndIndexBuildsThatGoOnAreNoProblem() {
    try (Bank bank = new Bank(Stores.freshUrl(), Map.of("kindred.durability", "os"))) {
      bank.openAccounts();
      bank.datastore.put(
          IntStream.range(0, 5000)
              .mapToObj(id -> Entity.builder(Key.of("Box", id).inNamespace("n" + id % 3)).build())
              .toList());
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(
              () -> {
                for (int i = 0; i < 400; i++) {
                  bank.step(i % Bank.TELLERS, 10);
                  if (i % 100 == 0) {
                    bank.datastore.declareIndex(Index.of("Box", "p" + i));
                  }
                }
              });
      do {
        assertThat(bank.datastore.maintenance().verify().problems()).isEmpty();
      } while (!writer.isDone());
      writer.join();
    }
  }
}

package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.conformance.Stores;
import dev.kindred.datastore.ConfigurationException;
import dev.kindred.datastore.CorruptionException;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Maintenance;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.store.Catalog;
import dev.kindred.datastore.store.KindSchema;
import dev.kindred.datastore.store.Settings;
import dev.kindred.datastore.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kills processes with SIGKILL. The property {@code kindred.test.kills} sets the rounds of each
 * test, and {@code kindred.test.seed} the delays.
 */
class KillTest {
  private static final String KILLS = "kindred.test.kills";
  private static final int ROUNDS = Integer.getInteger(KILLS, 2);
  private static final int ITEMS = 4000;
  private static final Index BY_CODE = Index.of("Item", "code").thenDescending("size");

  private final Random random = new Random(Long.getLong("kindred.test.seed", 1));

  @TempDir Path temp;

  /** What the busy bank does besides its commits, and about how long that takes. */
  private enum Phase {
    INDEX(100),
    BACKFILL(300),
    BACKUP(300),
    COMMITS(300),
    RECOVERY(150);

    final int millis;

    Phase(int millis) {
      this.millis = millis;
    }

    void begin() {
      ChildJvm.say("in " + this);
    }
  }

  /** Says "done", the teller, the step and the receipt after each commit. */
  static final class BusyBank {
    public static void main(String[] arguments) throws IOException {
      Datastore.open("kindred:mem:loads the engine").close();
      Phase.RECOVERY.begin();
      Store.open(arguments[0], Settings.DEFAULTS);
      ChildJvm.say("in STARTUP");
      Bank bank = new Bank(arguments[0], Map.of("kindred.durability", arguments[1]));
      for (int i = 0; i < Bank.TELLERS; i++) {
        int teller = i;
        Runnable step =
            () -> {
              // The large receipts keep RocksDB switching logs, flushing and compacting.
              long receipt = bank.step(teller, teller == 1 ? 300_000 : 100);
              ChildJvm.say("done " + teller + " " + bank.steps(teller) + " " + receipt);
            };
        step.run();
        ChildJvm.repeatInThread(step);
      }
      ChildJvm.repeatInThread(
          () -> bank.datastore.put(item(ThreadLocalRandom.current().nextInt(ITEMS))));
      Path backups = Path.of(arguments[2]);
      ChildJvm.repeatInThread(() -> doChores(bank, backups));
    }

    private static void doChores(Bank bank, Path backups) {
      Catalog catalog = bank.store.catalog();
      ChildJvm.say("in PURGE");
      catalog.declare(KindSchema.of("Item").withUnindexed("size"));
      Phase.INDEX.begin();
      catalog.declare(KindSchema.of("Item"));
      catalog.request(BY_CODE);
      bank.datastore.awaitIndexes(Duration.ofMinutes(1));
      Phase.BACKFILL.begin();
      catalog.declare(KindSchema.of("Item").withLocators().withUnique("code"));
      Phase.BACKUP.begin();
      bank.datastore.maintenance().backup(backups.resolve(System.nanoTime() + ".backup"));
      Phase.COMMITS.begin();
      LockSupport.parkNanos(Duration.ofMillis(Phase.COMMITS.millis).toNanos());
    }
  }

  private static Entity item(int number) {
    return Entity.builder(Key.of("Shelf", number % 7).child("Item", number))
        .set("code", "code " + number)
        .set("size", ThreadLocalRandom.current().nextInt())
        .build();
  }

  private List<String> killSoon(ChildJvm child, int millis) throws InterruptedException {
    LockSupport.parkNanos(random.nextLong(Duration.ofMillis(millis).toNanos()));
    return child.kill();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sync", "os"})
  void underLoadNoAcknowledgedCommitIsLostAndNoneIsHalfApplied(String durability) throws Exception {
    Path store = temp.resolve("store");
    Path backups = temp.resolve("backups");
    try (Bank bank = new Bank(StoreFiles.url(store), Map.of())) {
      bank.openAccounts();
      bank.datastore.put(IntStream.range(0, ITEMS).mapToObj(KillTest::item).toList());
    }
    long[] steps = new long[Bank.TELLERS];
    Set<Long> receipts = new HashSet<>();
    Map<String, Integer> killedIn = new TreeMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      int turn = durability.equals("sync") ? round : round + 2;
      Phase aim = Phase.values()[turn % Phase.values().length];
      Files.createDirectory(backups);
      String phase = "";
      try (ChildJvm child =
          ChildJvm.brief(BusyBank.class, "256m", StoreFiles.url(store), durability, backups)) {
        child.await("in " + aim);
        for (String line : killSoon(child, aim.millis)) {
          String[] words = line.split(" ");
          if (words[0].equals("done")) {
            assertThat(Long.parseLong(words[2])).isEqualTo(++steps[Integer.parseInt(words[1])]);
            assertThat(receipts.add(Long.valueOf(words[3]))).as("a new id").isTrue();
          } else if (words[0].equals("in")) {
            phase = words[1];
          }
        }
      }
      killedIn.merge(phase, 1, Integer::sum);
      // The next process finds the files as this one left them.
      long[] recovered = audit(StoreFiles.url(StoreFiles.copy(store, temp.resolve("copy"))));
      for (int teller = 0; teller < Bank.TELLERS; teller++) {
        assertThat(recovered[teller]).isBetween(steps[teller], steps[teller] + 1);
      }
      steps = recovered;
      checkBackups(backups);
      StoreFiles.delete(backups);
    }
    LongRuns.report(
        KILLS, "%s: %d acknowledged commits, kills %s", durability, receipts.size(), killedIn);
  }

  private static long[] audit(String url) {
    try (Bank bank = new Bank(url, Map.of("kindred.durability", "os"))) {
      long[] steps = bank.audit();
      // Whatever was interrupted can be finished.
      bank.store.catalog().declare(KindSchema.of("Item").withLocators().withUnique("code"));
      bank.datastore.awaitIndexes(Duration.ofMinutes(1));
      assertThat(bank.datastore.count(Query.kind("Item"))).isEqualTo(ITEMS);
      assertThat(bank.datastore.maintenance().verify().problems()).isEmpty();
      return steps;
    }
  }

  private static void checkBackups(Path backups) throws IOException {
    for (Path file : StoreFiles.list(backups)) {
      String url = Stores.MEM.newUrl();
      try (Datastore restored = Maintenance.restore(file, url);
          Bank bank = new Bank(url, Map.of())) {
        assertThat(restored.count(Query.kind("Item"))).isEqualTo(ITEMS);
        bank.audit();
      } catch (CorruptionException | ConfigurationException e) {
        assertThat(file.toString()).as(e.toString()).endsWith(".partial");
      }
    }
  }

  /** Makes one store after another, with one entity or from a backup, and says which it is at. */
  static final class StoreMaker {
    public static void main(String[] arguments) {
      for (int number = 0; ; number++) {
        String url = StoreFiles.url(Path.of(arguments[0], "store" + number));
        ChildJvm.say("making " + number);
        if (arguments.length > 1) {
          Maintenance.restore(Path.of(arguments[1]), url).close();
        } else {
          try (Datastore datastore = Datastore.open(url)) {
            datastore.put(item(1));
            ChildJvm.say("stored " + number);
          }
        }
      }
    }
  }

  private static String lastStore(Path parent, List<String> lines) {
    return StoreFiles.url(parent.resolve("store" + lines.get(lines.size() - 1).split(" ")[1]));
  }

  @Test
  void aStoreThatWasBeingMadeOrClosedOpens() throws Exception {
    Path parent = temp.resolve("stores");
    for (int round = 0; round < ROUNDS; round++) {
      try (ChildJvm child = ChildJvm.brief(StoreMaker.class, "64m", parent)) {
        child.await("making 1");
        List<String> lines = killSoon(child, 50);
        try (Datastore datastore = Datastore.open(lastStore(parent, lines))) {
          boolean stored = lines.get(lines.size() - 1).startsWith("stored");
          datastore.put(item(2));
          assertThat(datastore.count(Query.kind("Item"))).isBetween(stored ? 2L : 1L, 2L);
          assertThat(datastore.maintenance().verify().problems()).isEmpty();
        }
      }
      StoreFiles.delete(parent);
    }
  }

  @Test
  void aRestoreThatWasKilledIsNotTakenForAWholeOneAndCanBeRepeated() throws Exception {
    Path parent = temp.resolve("stores");
    Path backup = temp.resolve("backup");
    int count = 120;
    try (Datastore datastore = Datastore.open(Stores.MEM.newUrl())) {
      for (int i = 0; i < count; i++) {
        datastore.put(item(i).toBuilder().set("picture", new byte[100_000]).build());
      }
      datastore.maintenance().backup(backup);
    }
    int unfinished = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String url;
      try (ChildJvm child = ChildJvm.brief(StoreMaker.class, "64m", parent, backup)) {
        child.await("making 1");
        url = lastStore(parent, killSoon(child, 200));
      }
      long found = 0;
      try (Datastore datastore = Datastore.open(url)) {
        found = datastore.count(Query.kind("Item"));
      } catch (CorruptionException e) {
        assertThat(e).hasMessageContaining("restore the backup into it again");
        unfinished++;
      }
      try (Datastore whole = found == 0 ? Maintenance.restore(backup, url) : Datastore.open(url)) {
        assertThat(whole.count(Query.kind("Item"))).isEqualTo(count);
        assertThat(whole.maintenance().verify().problems()).isEmpty();
      }
      StoreFiles.delete(parent);
    }
    LongRuns.report(KILLS, "%d of %d kills left a restore unfinished", unfinished, ROUNDS);
  }
}

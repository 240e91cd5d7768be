package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Transaction;
import dev.kindred.datastore.UnavailableException;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Takes away the room that a busy store needs, and gives it back. A limit on the size of a child's
 * files needs no privileges. The property {@code kindred.test.smallDisk} names a directory on a
 * file system of 150 to 500 MB that the test may fill.
 */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
  private static final String SMALL_DISK = "kindred.test.smallDisk";
  private static final Index BY_N = Index.of("Row", "n");
  private static final int ROWS = 3000;

  /** Room for a store that can be taken away. */
  private interface Room {
    void takeAway() throws Exception;

    void giveBack() throws Exception;
  }

  /** Limits the size of this process's files. */
  private record FileSizeLimit(String bytes) implements Room {
    public static void main(String[] arguments) throws Exception {
      runOutOfRoom(Path.of(arguments[0]), arguments[1], new FileSizeLimit(arguments[2]));
    }

    @Override
    public void takeAway() throws Exception {
      assertThat(limit(bytes)).isZero();
    }

    @Override
    public void giveBack() throws Exception {
      assertThat(limit("unlimited")).isZero();
    }

    static int limit(String bytes) throws IOException, InterruptedException {
      return new ProcessBuilder(
              "prlimit", "--pid=" + ProcessHandle.current().pid(), "--fsize=" + bytes + ":")
          .start()
          .waitFor();
    }
  }

  private record Ballast(Path file) implements Room {
    @Override
    public void takeAway() {
      assertThat(file.getParent().toFile().getTotalSpace()).isLessThan(1L << 30);
      assertThatThrownBy(
              () -> {
                try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
                  while (true) {
                    out.write(new byte[4096]);
                  }
                }
              })
          .isInstanceOf(IOException.class);
    }

    @Override
    public void giveBack() throws IOException {
      Files.delete(file);
    }
  }

  /** Under the larger limit a small file can be written, so recoveries start and fail. */
  @ParameterizedTest
  @CsvSource({"sync, 100", "os, 50000"})
  void underALimitOnFileSize(String durability, int bytes, @TempDir Path temp) throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(":"))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "prlimit"))),
        "prlimit is installed");
    Path store = temp.resolve("store");
    try (ChildJvm child = ChildJvm.brief(FileSizeLimit.class, "256m", store, durability, bytes)) {
      child.finish();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sync", "os"})
  @EnabledIfSystemProperty(named = SMALL_DISK, matches = ".+")
  void onASmallFileSystem(String durability) throws Exception {
    Path parent = Files.createTempDirectory(Path.of(System.getProperty(SMALL_DISK)), "kindred");
    try {
      runOutOfRoom(parent.resolve("store"), durability, new Ballast(parent.resolve("ballast")));
    } finally {
      StoreFiles.delete(parent);
    }
  }

  @Test
  @EnabledIfSystemProperty(named = SMALL_DISK, matches = ".+")
  void aCommitLargerThanTheRoomLeftDoesNotUseItUp() throws Exception {
    Path parent = Files.createTempDirectory(Path.of(System.getProperty(SMALL_DISK)), "kindred");
    try (Datastore datastore = Datastore.open(StoreFiles.url(parent));
        Transaction transaction = datastore.begin()) {
      long room = parent.toFile().getUsableSpace();
      for (int id = 0; id <= (room >> 20) + 40; id++) {
        transaction.put(row(id).toBuilder().set("bulk", new byte[1 << 20]).build());
      }
      assertThatThrownBy(transaction::commit).isInstanceOf(UnavailableException.class);
      datastore.put(row(1));
      assertThat(datastore.count(Query.kind("Row"))).isOne();
    } finally {
      StoreFiles.delete(parent);
    }
  }

  private static Entity row(int id) {
    return Entity.builder(Key.of("Row", id)).set("n", id).set("m", -id).build();
  }

  private static void runOutOfRoom(Path store, String durability, Room room) throws Exception {
    Map<String, String> properties = Map.of("kindred.durability", durability);
    long[] steps = new long[Bank.TELLERS];
    try (Bank bank = new Bank(StoreFiles.url(store), properties)) {
      bank.openAccounts();
      bank.datastore.put(IntStream.range(0, ROWS).mapToObj(FullDiskTest::row).toList());
      QueryResults begun = bank.datastore.query(Query.kind("Row"));
      begun.next();
      failUnderLoad(bank, steps, room, () -> bank.datastore.declareIndex(BY_N));
      assertThat(bank.audit()).isEqualTo(steps);
      // This query wants an index that cannot be recorded yet.
      assertThat(bank.datastore.count(Query.kind("Row").filter(Filter.lt("m", 0))))
          .isEqualTo(ROWS - 1);
      assertThatThrownBy(() -> bank.datastore.maintenance().backup(store.resolveSibling("backup")))
          .isInstanceOf(UnavailableException.class);

      room.giveBack();
      stepOnceThereIsRoom(bank, steps);
      assertThatThrownBy(begun::toList)
          .isInstanceOf(UnavailableException.class)
          .hasMessageContaining("begin again");
      bank.datastore.awaitIndexes(Duration.ofMinutes(1));
      assertThat(bank.datastore.indexes("Row")).contains(BY_N);
      assertThat(bank.audit()).isEqualTo(steps);

      failUnderLoad(bank, steps, room, () -> {});
    }
    // Closing may have freed what RocksDB had set aside.
    room.takeAway();
    try (Bank bank = new Bank(StoreFiles.url(store), properties)) {
      assertThat(bank.audit()).isEqualTo(steps);
      assertThatThrownBy(() -> bank.step(1, 0))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContainingAll(store.toString(), "Nothing was applied");
      room.giveBack();
      stepOnceThereIsRoom(bank, steps);
      assertThat(bank.audit()).isEqualTo(steps);
    }
  }

  /** Runs every teller until it is refused, and counts the steps that were not. */
  private static void failUnderLoad(Bank bank, long[] steps, Room room, Runnable lastDeed)
      throws Exception {
    CountDownLatch busy = new CountDownLatch(40);
    List<CompletableFuture<Throwable>> refusals = new ArrayList<>();
    for (int i = 0; i < Bank.TELLERS; i++) {
      int teller = i;
      refusals.add(
          CompletableFuture.supplyAsync(
              () ->
                  catchThrowable(
                      () -> {
                        while (true) {
                          bank.step(teller, 60_000);
                          steps[teller]++;
                          busy.countDown();
                        }
                      }),
              task -> new Thread(task).start()));
    }
    assertThat(busy.await(1, TimeUnit.MINUTES)).isTrue();
    lastDeed.run();
    // A recovery gives back room that RocksDB had set aside, which may be enough to go on.
    do {
      room.takeAway();
      Thread.sleep(10);
    } while (!refusals.stream().allMatch(CompletableFuture::isDone));
    room.takeAway();
    for (CompletableFuture<Throwable> refusal : refusals) {
      assertThat(refusal.join()).hasStackTraceContaining(UnavailableException.class.getName());
    }
  }

  private static void stepOnceThereIsRoom(Bank bank, long[] steps) {
    bank.datastore.put(row(0).toBuilder().set("after", steps[0]).build());
    for (int teller = 0; teller < Bank.TELLERS; teller++) {
      bank.step(teller, 60_000);
      steps[teller]++;
    }
  }
}

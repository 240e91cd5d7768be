package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.Maintenance;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The property {@code kindred.test.entities} sets how many entities of 1 KB the store has. */
class LargeStoreTest {
  private static final String SIZE = "kindred.test.entities";
  private static final int ENTITIES = Integer.getInteger(SIZE, 50_000);

  /** Says how long each operation took, on the clock and on a processor. */
  static final class Operator {
    public static void main(String[] arguments) {
      Path directory = Path.of(arguments[0]);
      Path backup = directory.resolve("backup");
      int count = Integer.parseInt(arguments[1]);
      try (Datastore datastore = Datastore.open(StoreFiles.url(directory.resolve("store")))) {
        datastore.declareIndex(Index.of("Row", "n"));
        for (int first = 0; first < count; first += 1000) {
          datastore.put(IntStream.range(first, first + 1000).mapToObj(Operator::row).toList());
        }
        time("backup", () -> datastore.maintenance().backup(backup));
      }
      String url = StoreFiles.url(directory.resolve("restored"));
      time("restore", () -> Maintenance.restore(backup, url).close());
      try (Datastore restored = Datastore.open(url)) {
        time("verify", () -> ChildJvm.say(restored.maintenance().verify().toString()));
      }
    }

    private static Entity row(int id) {
      return Entity.builder(Key.of("Table", id / 100).child("Row", id))
          .set("n", id % 977)
          .set("text", ("Row " + id + ". ").repeat(100).substring(0, 700))
          .set("noise", StoreFiles.noise(300, id))
          .build();
    }

    private static void time(String name, Runnable operation) {
      long clock = System.nanoTime();
      long processor = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      operation.run();
      ChildJvm.say(
          "%s: %.1f s, %.1f s of processor time"
              .formatted(
                  name,
                  (System.nanoTime() - clock) / 1e9,
                  (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - processor)
                      / 1e9));
    }
  }

  @Test
  void aStoreLargerThanTheHeapIsBackedUpRestoredAndVerified(@TempDir Path temp) throws Exception {
    try (ChildJvm child = new ChildJvm(Operator.class, List.of("-Xmx48m"), temp, ENTITIES)) {
      List<String> lines = child.finish();
      LongRuns.report(SIZE, "%s", String.join("; ", lines));
      assertThat(lines)
          .contains(
              "Entities: %d, index rows: %d, problems: 0".formatted(ENTITIES + 1, 2 * ENTITIES));
    }
  }
}

package dev.kindred.conformance.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.datastore.Datastore;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.query.Query;
import dev.kindred.datastore.query.QueryResults;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads keep no more on the heap than {@code kindred.cacheSize} allows. */
class CacheMemoryTest {
  private static final long HEAP_SHARE = 8 << 20;

  private static Datastore open(Path directory, long cacheSize) {
    return Datastore.open(
        StoreFiles.url(directory),
        Map.of("kindred.cacheSize", String.valueOf(cacheSize), "kindred.durability", "os"));
  }

  private static void fill(Path directory, int count, IntFunction<Entity> entity) {
    try (Datastore datastore = open(directory, 0)) {
      for (int first = 0; first < count; first += 500) {
        datastore.put(IntStream.range(first, first + 500).mapToObj(entity).toList());
      }
    }
  }

  /** Says how much of the heap each of several full caches takes. */
  static final class Weigher {
    private static final int ENTITIES = 15_000;

    public static void main(String[] arguments) {
      Path directory = Path.of(arguments[0]);
      ZoneId zone = ZoneId.of("Europe/Paris");
      weigh(directory.resolve("shapes"), Weigher::withNamesOfItsOwn);
      weigh(directory.resolve("times"), each(n -> Instant.ofEpochSecond(n, 1).atZone(zone)));
      weigh(directory.resolve("decimals"), each(n -> BigDecimal.valueOf(n, 2)));
      weigh(directory.resolve("keys"), each(n -> Key.of("B", n).inNamespace("a-tenant")));
    }

    private static Entity withNamesOfItsOwn(int id) {
      Entity.Builder entity = Entity.builder(Key.of("A", id));
      new Random(id).ints(30, 0, 100).forEach(flag -> entity.set("flag" + flag, true));
      return entity.build();
    }

    private static IntFunction<Entity> each(IntFunction<Object> value) {
      return id -> {
        List<Object> values = IntStream.range(id, id + 10).mapToObj(value).toList();
        return Entity.builder(Key.of("A", id)).set("values", values).build();
      };
    }

    private static void weigh(Path directory, IntFunction<Entity> entity) {
      fill(directory, ENTITIES, entity);
      try (Datastore datastore = open(directory, HEAP_SHARE / 2 * 3)) {
        long before = usedHeap();
        IntStream.range(0, ENTITIES).forEach(id -> datastore.get(Key.of("A", id)));
        ChildJvm.say("bytes " + (usedHeap() - before));
      }
    }

    private static long usedHeap() {
      System.gc();
      return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
  }

  @Test
  void aFullCacheKeepsToItsSizeWhateverItHolds(@TempDir Path temp) throws Exception {
    List<String> options =
        List.of(
            "-Xmx128m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0");
    try (ChildJvm child = new ChildJvm(Weigher.class, options, temp)) {
      for (String content : List.of("shapes", "times", "decimals", "keys")) {
        assertThat(Long.parseLong(child.await("bytes ")))
            .as(content)
            .isBetween(HEAP_SHARE / 2, HEAP_SHARE);
      }
    }
  }

  /** Scans more than its heap holds, while no thread of the common pool is free to read ahead. */
  static final class CrowdedScanner {
    static final int ENTITIES = 30_000;

    public static void main(String[] arguments) {
      Path directory = Path.of(arguments[0]);
      String text = "t".repeat(3000);
      fill(directory, ENTITIES, id -> Entity.builder(Key.of("A", id)).set("text", text).build());
      for (int i = 0; i < ForkJoinPool.getCommonPoolParallelism(); i++) {
        ForkJoinPool.commonPool().execute(new Semaphore(0)::acquireUninterruptibly);
      }
      try (Datastore datastore = open(directory, 0);
          QueryResults results = datastore.query(Query.kind("A"))) {
        int read = 0;
        while (results.hasNext()) {
          read += text.equals(results.next().get("text")) ? 1 : 0;
        }
        ChildJvm.say("read " + read);
      }
    }
  }

  @Test
  void aLongScanKeepsNoRowsWhileTheCommonPoolIsBusy(@TempDir Path temp) throws Exception {
    try (ChildJvm child = ChildJvm.brief(CrowdedScanner.class, "40m", temp)) {
      assertThat(child.finish()).contains("read " + CrowdedScanner.ENTITIES);
    }
  }
}

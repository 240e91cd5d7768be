package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Driver;
import dev.kindred.benchmark.driver.JdoDriver;
import dev.kindred.benchmark.driver.JpaDriver;
import dev.kindred.benchmark.driver.NativeDriver;
import dev.kindred.benchmark.driver.Store;
import dev.kindred.benchmark.model.CachedTally;
import dev.kindred.benchmark.model.CounterTally;
import dev.kindred.benchmark.model.PlainTally;
import dev.kindred.benchmark.model.Tally;
import jakarta.persistence.EntityManagerFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** One contender's ways to raise a hot counter, in a JVM of its own. It prints a row for each. */
public final class CounterFork {
  /** The numbers of threads, each of which has two columns. */
  public static final List<Integer> THREADS = List.of(1, 8, 64);

  private record Measure(double perSecond, double conflictsPerIncrement) {}

  private CounterFork() {}

  /** Takes the contender, its store, and the milliseconds of each measurement. */
  public static void main(String[] arguments) throws InterruptedException, ExecutionException {
    Contender contender = Contender.valueOf(arguments[0]);
    Duration time = Duration.ofMillis(Long.parseLong(arguments[2]));
    Store store = Store.parse(arguments[1]);
    try (Driver driver =
        contender.isPeer() ? contender.open(store) : contender.open(store, "COUNTERS")) {
      List<HotCounter> ways = ways(contender, driver);
      // The compiler needs longest for what the ways share, and shares the cores with the threads.
      measure(ways.get(0), 1, time.multipliedBy(4));
      for (HotCounter way : ways) {
        measure(way, 8, time.dividedBy(2));
        measure(way, 1, time.multipliedBy(3).dividedBy(2));
        StringBuilder row =
            new StringBuilder("| " + contender.title() + " | " + way.title() + " |");
        for (int threads : THREADS) {
          Measure measure = measure(way, threads, time);
          row.append(
              String.format(
                  Locale.ROOT,
                  measure.conflictsPerIncrement == 0 ? " %,.0f | 0 |" : " %,.0f | %.2f |",
                  measure.perSecond,
                  100 * measure.conflictsPerIncrement));
        }
        System.out.println("= " + row);
      }
    }
  }

  private static List<HotCounter> ways(Contender contender, Driver driver) {
    if (driver instanceof NativeDriver nativeApi) {
      return List.of(HotCounter.named("Named counter", nativeApi.datastore()));
    } else if (driver instanceof JdoDriver jdo) {
      return List.of(HotCounter.field("`@ShardedCounter long`", jdo.factory(), new Tally()));
    }
    EntityManagerFactory factory = ((JpaDriver) driver).factory();
    List<HotCounter> ways = new ArrayList<>();
    ways.add(HotCounter.field("Versioned field", factory, new PlainTally()));
    ways.add(HotCounter.statement("Plain field, `set n = n + 1`", factory, new PlainTally()));
    if (!contender.isPeer()) {
      ways.add(HotCounter.field("`@ShardedCounter long`", factory, new Tally()));
      ways.add(HotCounter.field("The same with `cacheSeconds`", factory, new CachedTally()));
      ways.add(HotCounter.field("`@ShardedCounter Counter`", factory, new CounterTally()));
      ways.add(HotCounter.statement("`@ShardedCounter`, `set n = n + 1`", factory, new Tally()));
    }
    return ways;
  }

  /** Has some threads add for a time, and checks that the total rose by what they committed. */
  private static Measure measure(HotCounter way, int threads, Duration time)
      throws InterruptedException, ExecutionException {
    long before = way.total().getAsLong();
    LongAdder increments = new LongAdder();
    LongAdder conflicts = new LongAdder();
    AtomicLong start = new AtomicLong();
    CyclicBarrier ready = new CyclicBarrier(threads, () -> start.set(System.nanoTime()));
    Callable<Object> adder =
        () -> {
          ready.await();
          for (long end = start.get() + time.toNanos(); System.nanoTime() - end < 0; ) {
            (way.tryIncrement() ? increments : conflicts).increment();
          }
          return way;
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Object> done : pool.invokeAll(Collections.nCopies(threads, adder))) {
        done.get();
      }
    } finally {
      pool.shutdown();
    }
    double seconds = (System.nanoTime() - start.get()) / 1e9;
    long rise = way.total().getAsLong() - before;
    if (rise != increments.sum()) {
      throw new IllegalStateException(
          "%s: %d increments raised the total by %d"
              .formatted(way.title(), increments.sum(), rise));
    }
    return new Measure(rise / seconds, (double) conflicts.sum() / rise);
  }
}

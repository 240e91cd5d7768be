package dev.kindred.benchmark.workload;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Driver;
import dev.kindred.benchmark.driver.Front;
import dev.kindred.benchmark.driver.Store;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Loads a new store, and times workloads on it. It prints a rate and a checksum for each. */
public final class WorkloadFork {
  private static final Duration PAUSE = Duration.ofMillis(250);
  private static final int MOST_PAUSES = 120;

  private WorkloadFork() {}

  /**
   * Takes the contender, its store, the size, the seconds to time each workload for, and then any
   * number of {@code FRONT:WORKLOAD}.
   */
  public static void main(String[] arguments) throws SQLException, InterruptedException {
    Contender contender = Contender.valueOf(arguments[0]);
    Store store = Store.parse(arguments[1]);
    Dataset data = new Dataset(Integer.parseInt(arguments[2]));
    long nanos = (long) (1e9 * Double.parseDouble(arguments[3]));
    List<String> trials = List.of(arguments).subList(4, arguments.length);
    if (!store.isNew()) {
      contender.beforeReopening(store);
    }
    try (Driver plain = contender.open(store)) {
      if (store.isNew()) {
        data.load(plain);
        contender.afterLoading(store);
        awaitBackgroundWork();
        if (!trials.isEmpty()) {
          data.fillCaches(plain);
        }
      }
      // What was loaded would otherwise be copied by the collections of the first workload.
      System.gc();
      Map<Front, Driver> drivers = new EnumMap<>(Front.class);
      for (String name : trials) {
        String[] parts = name.split(":");
        Driver driver =
            drivers.computeIfAbsent(Front.valueOf(parts[0]), front -> front.over(plain, contender));
        try (Trial trial = new Trial(Workload.valueOf(parts[1]), driver, data)) {
          long checksum = trial.check();
          boolean steady = trial.warmUp(nanos / 3);
          double rate = trial.time(nanos);
          checksum += data.audit(plain);
          System.out.printf("= %s:%s:%s:%s%n", name, rate, checksum, steady);
        }
      }
    }
  }

  /** What a load leaves to be compacted would otherwise be charged to the first workloads. */
  private static void awaitBackgroundWork() throws InterruptedException {
    for (int pauses = 0; pauses < MOST_PAUSES; pauses++) {
      Duration before = processorTime();
      Thread.sleep(PAUSE.toMillis());
      if (processorTime().minus(before).compareTo(PAUSE.dividedBy(5)) < 0) {
        return;
      }
    }
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}

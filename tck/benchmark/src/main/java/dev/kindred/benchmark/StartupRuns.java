package dev.kindred.benchmark;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Front;
import dev.kindred.benchmark.driver.Store;
import dev.kindred.benchmark.report.Result;
import dev.kindred.benchmark.report.Tier;
import dev.kindred.benchmark.workload.StartupFork;
import java.io.IOException;
import java.util.List;

/**
 * Times the wall clock from just before a JVM is launched until its first commit returns: once on
 * an empty directory, where a peer also creates its schema, and again on the store that this left.
 * Kindred has its defaults, and so syncs.
 */
record StartupRuns(Options options, Forks forks, Log log) {
  void run() throws IOException, InterruptedException {
    for (int start = 0; start < options.runs * options.starts; start++) {
      for (Contender contender : options.contendersOf(Tier.STARTUP)) {
        log.say("Starting " + contender.title());
        try (Scratch data = new Scratch(options.directory)) {
          time(contender, "on a new store", new Store(true, true, 0, data.path().toString()));
          time(
              contender, "on an existing store", new Store(false, true, 0, data.path().toString()));
        }
      }
    }
  }

  private void time(Contender contender, String row, Store store)
      throws IOException, InterruptedException {
    List<String> command =
        forks.command(Forks.Jvm.BARE, StartupFork.class, contender, store, List.of());
    long launched = System.currentTimeMillis();
    forks.run(
        "The start of " + contender.title() + " " + row,
        command,
        line -> {
          String[] cells = line.split(":");
          long millis = Long.parseLong(cells[0]) - launched;
          log.record(
              new Result(
                  Tier.STARTUP, 0, Front.PLAIN, row, contender, millis, Long.parseLong(cells[1])),
              " ms");
        });
  }
}

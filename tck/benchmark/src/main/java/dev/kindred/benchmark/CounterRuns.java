package dev.kindred.benchmark;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Store;
import dev.kindred.benchmark.report.Tier;
import dev.kindred.benchmark.workload.CounterFork;
import java.io.IOException;
import java.util.List;

/** Runs each way to raise one hot counter once. */
record CounterRuns(Options options, Forks forks) {
  /** Returns a Markdown table of increments per second, and of their conflicts. */
  String table() throws IOException, InterruptedException {
    StringBuilder table = new StringBuilder("| Provider | One hot counter |");
    for (int threads : CounterFork.THREADS) {
      table.append(
          " Per second, %d thread%s | Conflicts per 100 |"
              .formatted(threads, threads == 1 ? "" : "s"));
    }
    table.append("\n|---|---|").append("--:|--:|".repeat(CounterFork.THREADS.size())).append('\n');
    List<Long> millis = List.of(Math.round(1000 * options.seconds));
    for (Contender contender : options.contendersOf(Tier.COUNTERS)) {
      try (Scratch data = new Scratch(options.directory)) {
        Store store = new Store(true, false, 0, data.path().toString());
        forks.run(
            contender.title() + " on one hot counter",
            forks.command(Forks.Jvm.ROOMY, CounterFork.class, contender, store, millis),
            row -> table.append(row).append('\n'));
      }
    }
    return table.toString();
  }
}

package dev.kindred.benchmark;

import dev.kindred.benchmark.Forks.Jvm;
import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Front;
import dev.kindred.benchmark.driver.Store;
import dev.kindred.benchmark.report.Result;
import dev.kindred.benchmark.report.Tier;
import dev.kindred.benchmark.workload.Workload;
import dev.kindred.benchmark.workload.WorkloadFork;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.util.FileSystemUtils;

/** Runs the workloads of one tier at one size. The contenders take turns within each run. */
record WorkloadRuns(Options options, Forks forks, Log log, Tier tier, int size) {
  private static final int BOUNDED_CACHE_MEGABYTES = 64;
  private static final int LOADER_CACHE_MEGABYTES = 1536;

  void run(PrintWriter out) throws IOException, InterruptedException {
    Set<Contender> contenders = options.contendersOf(tier);
    contenders.removeIf(contender -> trialsOf(contender).isEmpty());
    if (!Postgres.isInstalled() && contenders.remove(Contender.HIBERNATE_POSTGRESQL)) {
      out.printf("PostgreSQL was not run: its initdb and pg_ctl are not on the PATH.%n%n");
    }
    try (Scratch loaded = new Scratch(options.directory)) {
      for (int run = 1; run <= options.runs; run++) {
        for (Contender contender : contenders) {
          log.say("Run " + run + " of " + titleOf(contender));
          try (Scratch data = new Scratch(options.directory)) {
            if (tier == Tier.SYNCED) {
              runSynced(contender, data.path());
            } else if (size >= options.boundedFrom) {
              runBounded(contender, loaded.path().resolve(contender.name()), data.path());
            } else {
              time(Jvm.ROOMY, contender, new Store(true, false, 0, data.path().toString()));
            }
          }
        }
      }
    }
  }

  private void runSynced(Contender contender, Path data) throws IOException, InterruptedException {
    for (DiskSync sync : DiskSync.values()) {
      double rate = sync.perSecond(data, options.seconds / 2);
      log.record(new Result(tier, size, Front.PLAIN, sync.title, null, rate, 0), "");
    }
    if (contender == Contender.HIBERNATE_POSTGRESQL) {
      try (Postgres server = new Postgres(data)) {
        time(Jvm.ROOMY, contender, new Store(true, true, 0, server.url()));
      }
    } else {
      time(Jvm.ROOMY, contender, new Store(true, true, 0, data.toString()));
    }
  }

  /** The store is loaded once, with room to spare, and each run opens a copy of it. */
  private void runBounded(Contender contender, Path loaded, Path data)
      throws IOException, InterruptedException {
    if (!Files.exists(loaded)) {
      Store store =
          new Store(true, false, LOADER_CACHE_MEGABYTES, Files.createDirectory(loaded).toString());
      if (!fork(Jvm.LOADER, contender, store, List.of())) {
        FileSystemUtils.deleteRecursively(loaded);
        return;
      }
      log.say("  loaded");
    }
    FileSystemUtils.copyRecursively(loaded, data);
    DiskSync.flush(data);
    time(Jvm.BOUNDED, contender, new Store(false, false, BOUNDED_CACHE_MEGABYTES, data.toString()));
  }

  private void time(Jvm jvm, Contender contender, Store store)
      throws IOException, InterruptedException {
    fork(jvm, contender, store, trialsOf(contender));
  }

  private boolean fork(Jvm jvm, Contender contender, Store store, List<String> trials)
      throws IOException, InterruptedException {
    List<Object> arguments = new ArrayList<>(List.of(size, options.seconds));
    arguments.addAll(trials);
    return forks.run(
        titleOf(contender),
        forks.command(jvm, WorkloadFork.class, contender, store, arguments),
        line -> {
          String[] cells = line.split(":");
          log.record(
              new Result(
                  tier,
                  size,
                  Front.valueOf(cells[0]),
                  Workload.valueOf(cells[1]).title(),
                  contender,
                  Double.parseDouble(cells[2]),
                  Long.parseLong(cells[3])),
              Boolean.parseBoolean(cells[4]) ? "" : " (the warm-up ran out of time)");
        });
  }

  private List<String> trialsOf(Contender contender) {
    List<String> trials = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      for (Front front : options.interfacesOf(tier, size)) {
        if (options.workloads.contains(workload)
            && workload.runsThrough(front)
            && (front == Front.PLAIN || contender.isJpa())) {
          trials.add(front + ":" + workload);
        }
      }
    }
    return trials;
  }

  private String titleOf(Contender contender) {
    return String.format(Locale.ROOT, "%s at %,d objects", contender.title(), size);
  }
}

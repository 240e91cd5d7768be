package dev.kindred.benchmark;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Front;
import dev.kindred.benchmark.report.Tier;
import dev.kindred.benchmark.workload.Workload;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line. */
final class Options {
  private static final int MAIN_SIZE = 300_000;
  private static final String ALL = "Of ${COMPLETION-CANDIDATES}. ";

  @Option(names = "--tiers", split = ",", description = ALL + "By default all but COUNTERS.")
  Set<Tier> tiers = EnumSet.of(Tier.EMBEDDED, Tier.SYNCED, Tier.STARTUP);

  @Option(
      names = "--sizes",
      split = ",",
      description =
          "Numbers of items, in whole thousands. By default 10000,300000,3000000, and 300000 for SYNCED.")
  List<Integer> sizes = List.of();

  @Option(names = "--runs", description = "A figure is the median of so many runs. By default 3.")
  int runs = 3;

  @Option(names = "--contenders", split = ",", description = ALL + "By default all of each tier.")
  Set<Contender> contenders = EnumSet.allOf(Contender.class);

  @Option(names = "--workloads", split = ",", description = ALL + "By default all.")
  Set<Workload> workloads = EnumSet.allOf(Workload.class);

  @Option(
      names = "--interfaces",
      split = ",",
      description = ALL + "By default PLAIN, and all for EMBEDDED at 300000.")
  Set<Front> interfaces = Set.of();

  @Option(
      names = "--seconds",
      description =
          "How long each workload is timed, after a warm-up of up to six times as long. By default ${DEFAULT-VALUE}.")
  double seconds = 0.6;

  @Option(names = "--starts", description = "Timed starts of each kind in a run. By default 3.")
  int starts = 3;

  @Option(
      names = "--bounded-from",
      description =
          "From this size on, EMBEDDED has a 512 MB heap and 64 MB caches. By default 1000000.")
  int boundedFrom = 1_000_000;

  @Option(names = "--jvm", description = "An option for the contenders' JVMs. May be repeated.")
  List<String> jvm = List.of();

  @Option(names = "--directory", description = "Holds the stores. By default java.io.tmpdir.")
  Path directory = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(
      names = "--results",
      description = "The file that measurements are appended to. By default a new one in target.")
  Path results = Path.of("target", "benchmark-" + System.currentTimeMillis() + ".tsv");

  @Option(
      names = "--report",
      split = ",",
      description = "Measures nothing, and reports on these files of results.")
  List<Path> report = List.of();

  @Option(names = "--chart", description = "An SVG file to draw the ratios in.")
  @Nullable Path chart;

  @Option(names = "--help", usageHelp = true, description = "Prints this.")
  boolean help;

  List<Integer> sizesOf(Tier tier) {
    if (!sizes.isEmpty()) {
      return sizes;
    }
    return tier == Tier.SYNCED ? List.of(MAIN_SIZE) : List.of(10_000, MAIN_SIZE, 3_000_000);
  }

  Set<Front> interfacesOf(Tier tier, int size) {
    if (!interfaces.isEmpty()) {
      return interfaces;
    }
    return tier == Tier.EMBEDDED && size == MAIN_SIZE
        ? EnumSet.allOf(Front.class)
        : EnumSet.of(Front.PLAIN);
  }

  Set<Contender> contendersOf(Tier tier) {
    Set<Contender> chosen =
        switch (tier) {
          case EMBEDDED, STARTUP ->
              EnumSet.complementOf(EnumSet.of(Contender.HIBERNATE_POSTGRESQL));
          case SYNCED -> EnumSet.of(Contender.HIBERNATE_POSTGRESQL, Contender.JPA);
          case COUNTERS ->
              EnumSet.of(Contender.HIBERNATE_H2, Contender.JPA, Contender.JDO, Contender.NATIVE);
        };
    chosen.retainAll(contenders);
    return chosen;
  }
}

package dev.kindred.benchmark;

import dev.kindred.benchmark.report.Chart;
import dev.kindred.benchmark.report.Markdown;
import dev.kindred.benchmark.report.Results;
import dev.kindred.benchmark.report.Tier;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command. It prints its progress on standard error, and its tables on standard output. */
@Command(
    name = "benchmark",
    sortOptions = false,
    description = "Runs Kindred beside its peers, and checks that all read the same.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Benchmark implements Callable<Integer> {
  @Mixin private Options options;
  @Spec private CommandSpec spec;

  private Benchmark() {}

  /** Takes the options that {@code --help} lists. */
  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (options.sizes.stream().anyMatch(size -> size <= 0 || size % 1000 != 0)) {
      throw new ParameterException(spec.commandLine(), "--sizes takes multiples of 1000");
    }
    PrintWriter out = spec.commandLine().getOut();
    Results results = new Results();
    for (Path file : options.report) {
      results.read(file);
    }
    List<String> failures =
        new ArrayList<>(options.report.isEmpty() ? measure(results, out) : List.of());
    failures.addAll(results.disagreements());
    out.print(Markdown.of(results));
    failures.forEach(failure -> out.printf("%n%s.%n", failure));
    out.flush();
    if (options.chart != null) {
      Files.writeString(options.chart, Chart.of(results));
    }
    return failures.isEmpty() ? 0 : 1;
  }

  /** Runs the tiers, and returns what failed. */
  private List<String> measure(Results results, PrintWriter out)
      throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch(options.directory)) {
      Forks forks = new Forks(scratch.path(), options.jvm);
      Log log = new Log(results, options.results, spec.commandLine().getErr());
      for (Tier tier : options.tiers) {
        if (tier == Tier.COUNTERS) {
          out.println(new CounterRuns(options, forks).table());
        } else if (tier == Tier.STARTUP) {
          new StartupRuns(options, forks, log).run();
        } else {
          for (int size : options.sizesOf(tier)) {
            new WorkloadRuns(options, forks, log, tier, size).run(out);
          }
        }
      }
      return forks.failures();
    }
  }
}

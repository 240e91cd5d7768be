package dev.kindred.benchmark;

import static java.util.Objects.requireNonNull;

import dev.kindred.benchmark.model.Basket;
import dev.kindred.benchmark.model.CachedTally;
import dev.kindred.benchmark.model.CounterTally;
import dev.kindred.benchmark.model.Customer;
import dev.kindred.benchmark.model.Item;
import dev.kindred.benchmark.model.Line;
import dev.kindred.benchmark.model.PlainTally;
import dev.kindred.benchmark.model.Product;
import dev.kindred.benchmark.model.Purchase;
import dev.kindred.benchmark.model.Tally;
import dev.kindred.enhancer.Enhancer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs every contender in turn, checks that they read the same, and prints the median rates. */
public final class Benchmark {
  private final Path scratch;
  private final String classPath = System.getProperty("java.class.path");
  private final Path enhanced;

  Benchmark(Path scratch) throws IOException {
    this.scratch = scratch;
    this.enhanced = scratch.resolve("classes");
    // The peer gets the classes as they were compiled, and Kindred a copy that it has enhanced.
    for (Class<?> type :
        List.of(
            Item.class,
            Basket.class,
            Line.class,
            Tally.class,
            PlainTally.class,
            CachedTally.class,
            CounterTally.class,
            Customer.class,
            Product.class,
            Purchase.class,
            Driver.class,
            JpaDriver.class,
            JdoDriver.class)) {
      String file = type.getName().replace('.', '/') + ".class";
      Files.createDirectories(requireNonNull(enhanced.resolve(file).getParent()));
      try (InputStream compiled = requireNonNull(type.getResourceAsStream("/" + file))) {
        Files.copy(compiled, enhanced.resolve(file));
      }
    }
    Enhancer.enhance(
        enhanced,
        Stream.of(classPath.split(File.pathSeparator)).map(Path::of).toList(),
        scratch.resolve("enhancer"));
  }

  /**
   * Takes the number of objects, of runs and of operations, by default 300000, 3 and 200000. Or
   * takes the word {@code counters} and the milliseconds of each measurement, by default 2000.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    boolean counters = arguments.length > 0 && arguments[0].equals("counters");
    int[] numbers = counters ? new int[] {2000} : new int[] {300_000, 3, 200_000};
    int first = counters ? 1 : 0;
    for (int i = first; i < arguments.length; i++) {
      numbers[i - first] = Integer.parseInt(arguments[i]);
    }
    Path scratch = Files.createTempDirectory("kindred-benchmark");
    try {
      Benchmark benchmark = new Benchmark(scratch);
      System.out.print(
          counters
              ? benchmark.counterTable(numbers[0])
              : benchmark.table(numbers[0], numbers[1], numbers[2]));
    } finally {
      delete(scratch);
    }
  }

  /** Returns a Markdown table of operations per second, with Kindred's ratios to the best peer. */
  String table(int size, int runs, int operations) throws IOException, InterruptedException {
    Map<String, Map<Contender, List<Double>>> rates = new LinkedHashMap<>();
    Map<String, Long> checksums = new HashMap<>();
    for (int run = 0; run < runs; run++) {
      for (Contender contender : Contender.values()) {
        Path data = Files.createTempDirectory(scratch, "data");
        for (Workloads.Result result :
            Fork.run(classPathOf(contender), contender, data, size, operations)) {
          if (checksums.computeIfAbsent(result.workload(), first -> result.checksum())
              != result.checksum()) {
            throw new IllegalStateException(
                contender.title + " read other values in: " + result.workload());
          }
          rates
              .computeIfAbsent(result.workload(), first -> new EnumMap<>(Contender.class))
              .computeIfAbsent(contender, first -> new ArrayList<>())
              .add(result.perSecond());
        }
        delete(data);
      }
    }
    return format(size, rates);
  }

  /** Returns a Markdown table of increments per second on one counter, and of their conflicts. */
  String counterTable(int millis) throws IOException, InterruptedException {
    StringBuilder table = new StringBuilder("| Provider | One hot counter |");
    for (int threads : CounterFork.THREADS) {
      table.append(
          " Per second, %d thread%s | Conflicts per 100 |"
              .formatted(threads, threads == 1 ? "" : "s"));
    }
    table.append("\n|---|---|").append("--:|--:|".repeat(CounterFork.THREADS.size())).append('\n');
    for (Contender contender :
        List.of(Contender.HIBERNATE_H2, Contender.JPA, Contender.JDO, Contender.NATIVE)) {
      Path data = Files.createTempDirectory(scratch, "data");
      Fork.lines(classPathOf(contender), CounterFork.class, contender, data, millis)
          .forEach(row -> table.append(row).append('\n'));
      delete(data);
    }
    return table.toString();
  }

  private String classPathOf(Contender contender) {
    return contender.isEnhanced() ? enhanced + File.pathSeparator + classPath : classPath;
  }

  private static String format(int size, Map<String, Map<Contender, List<Double>>> rates) {
    StringBuilder table =
        new StringBuilder(String.format(Locale.ROOT, "| Per second, at %,d objects |", size));
    Stream.of(Contender.values())
        .forEach(contender -> table.append(' ').append(contender.title).append(" |"));
    table.append("\n|---|").append("--:|".repeat(Contender.values().length)).append('\n');
    rates.forEach(
        (workload, byContender) -> {
          double peer =
              Stream.of(Contender.values())
                  .filter(Contender::isPeer)
                  .mapToDouble(each -> median(requireNonNull(byContender.get(each))))
                  .max()
                  .orElseThrow();
          table.append("| ").append(workload).append(" |");
          byContender.forEach(
              (contender, measured) ->
                  table.append(
                      String.format(
                          Locale.ROOT,
                          (median(measured) < 100 ? " %.1f" : " %,.0f")
                              + (contender.isPeer() ? " |" : " (%.1fx) |"),
                          median(measured),
                          median(measured) / peer)));
          table.append('\n');
        });
    return table.toString();
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static void delete(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}

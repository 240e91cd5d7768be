package dev.kindred.benchmark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One contender's run in a JVM of its own, which prints a line per workload. */
public final class Fork {
  private Fork() {}

  /** Takes the contender, a directory for its data, the size and the number of operations. */
  public static void main(String[] arguments) {
    // The peer announces itself at length.
    java.util.logging.LogManager.getLogManager().reset();
    try (Driver driver = Contender.valueOf(arguments[0]).open(Path.of(arguments[1]))) {
      for (Workloads.Result result :
          new Workloads(driver, Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3]))
              .run()) {
        System.out.println(
            result.workload() + "\t" + result.perSecond() + "\t" + result.checksum());
      }
    }
  }

  /** Starts a run on a class path, and returns its results. */
  static List<Workloads.Result> run(
      String classPath, Contender contender, Path data, int size, int operations)
      throws IOException, InterruptedException {
    return lines(classPath, Fork.class, contender, data, size, operations).stream()
        .map(line -> line.split("\t"))
        .map(
            cells ->
                new Workloads.Result(
                    cells[0], Double.parseDouble(cells[1]), Long.parseLong(cells[2])))
        .toList();
  }

  /** Runs a main class for a contender in a new JVM, and returns what it prints. */
  static List<String> lines(
      String classPath, Class<?> main, Contender contender, Path data, int... numbers)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx4g",
                contender.isWoven()
                    ? "-javaagent:" + jarOf(org.eclipse.persistence.Version.class)
                    : "-Xshare:auto",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath,
                main.getName(),
                contender.name(),
                data.toString()));
    IntStream.of(numbers).mapToObj(Integer::toString).forEach(command::add);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<String> lines = process.inputReader().lines().toList();
    if (process.waitFor() != 0) {
      throw new IllegalStateException(contender.title + " failed");
    }
    return lines;
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}

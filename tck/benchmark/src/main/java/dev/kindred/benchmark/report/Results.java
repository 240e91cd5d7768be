package dev.kindred.benchmark.report;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import dev.kindred.benchmark.driver.Contender;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Measurements, gathered by table. One counts only if most of its workload's have its checksum, so
 * a contender that reads wrong values loses its figure, and the others keep theirs.
 */
public final class Results {
  private final Map<String, List<Double>> syncRates = new LinkedHashMap<>();
  private final Map<List<?>, List<Result>> byWorkload = new LinkedHashMap<>();

  /** Adds the measurements of a file. */
  public void read(Path file) throws IOException {
    Files.readAllLines(file).stream().map(Result::parse).forEach(this::add);
  }

  /** Adds a new measurement, and appends it to a file. */
  public void record(Result result, Path file) {
    add(result);
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Files.writeString(file, result.line(), CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Describes each measurement that does not count. */
  public List<String> disagreements() {
    return measurements(false)
        .map(result -> "The checksums differ, so this is left out: " + result.line().strip())
        .toList();
  }

  List<Table> tables() {
    Map<Table.Subject, Table> tables = new TreeMap<>();
    measurements(true)
        .forEach(
            result ->
                tables
                    .computeIfAbsent(
                        new Table.Subject(result.tier(), result.size(), result.front()), Table::new)
                    .add(result.row(), requireNonNull(result.contender()), result.value()));
    return List.copyOf(tables.values());
  }

  Map<String, List<Double>> syncRates() {
    return syncRates;
  }

  private void add(Result result) {
    Contender contender = result.contender();
    if (contender == null) {
      syncRates.computeIfAbsent(result.row(), row -> new ArrayList<>()).add(result.value());
      return;
    }
    byWorkload
        .computeIfAbsent(List.of(result.size(), result.row()), key -> new ArrayList<>())
        .add(result);
  }

  private Stream<Result> measurements(boolean agreeing) {
    return byWorkload.values().stream()
        .flatMap(all -> all.stream().filter(result -> agreesWithMost(result, all) == agreeing));
  }

  private static boolean agreesWithMost(Result result, List<Result> all) {
    return 2 * all.stream().filter(other -> other.checksum() == result.checksum()).count()
        > all.size();
  }
}

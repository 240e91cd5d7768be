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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measurements whose checksums agree, gathered by table. */
public final class Results {
  private final Map<Table.Subject, Table> tables = new TreeMap<>();
  private final Map<String, List<Double>> syncRates = new LinkedHashMap<>();
  private final Map<List<?>, Result> firsts = new HashMap<>();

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

  List<Table> tables() {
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
    Result first = firsts.computeIfAbsent(List.of(result.size(), result.row()), key -> result);
    if (first.checksum() != result.checksum()) {
      throw new IllegalArgumentException("The checksums differ:\n" + first.line() + result.line());
    }
    tables
        .computeIfAbsent(
            new Table.Subject(result.tier(), result.size(), result.front()), Table::new)
        .add(result.row(), contender, result.value());
  }
}

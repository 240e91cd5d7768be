package dev.kindred.benchmark.report;

import dev.kindred.benchmark.driver.Contender;
import dev.kindred.benchmark.driver.Front;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One measurement, which is one line of a file of results.
 *
 * @param contender null for the bare disk
 * @param value a rate per second, or the milliseconds of a start
 * @param checksum a sum over what was read, which all contenders must agree on
 */
public record Result(
    Tier tier,
    int size,
    Front front,
    String row,
    @Nullable Contender contender,
    double value,
    long checksum) {
  private static final String DISK = "DISK";

  static Result parse(String line) {
    String[] cells = line.split("\t");
    return new Result(
        Tier.valueOf(cells[0]),
        Integer.parseInt(cells[1]),
        Front.valueOf(cells[2]),
        cells[3],
        cells[4].equals(DISK) ? null : Contender.valueOf(cells[4]),
        Double.parseDouble(cells[5]),
        Long.parseLong(cells[6]));
  }

  String line() {
    return Stream.of(tier, size, front, row, contender == null ? DISK : contender, value, checksum)
        .map(String::valueOf)
        .collect(Collectors.joining("\t", "", "\n"));
  }
}

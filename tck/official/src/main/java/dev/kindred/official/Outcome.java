package dev.kindred.official;

import java.util.Locale;

/**
 * What became of one test.
 *
 * @param test its name, which is unique in its kit and has no spaces
 * @param detail why it failed or skipped itself, or an empty text
 */
public record Outcome(String area, String test, Status status, String detail) {
  /** A test that skips itself has not passed. */
  public enum Status {
    PASSED,
    FAILED,
    SKIPPED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads what {@link #toLine} wrote. */
  public static Outcome ofLine(String line) {
    String[] cells = line.split("\t", 4);
    return new Outcome(
        cells[0], cells[1], Status.valueOf(cells[2].toUpperCase(Locale.ROOT)), cells[3]);
  }

  /** Returns one line, for a file of results. */
  public String toLine() {
    return String.join("\t", area, test, status.toString(), detail.replaceAll("\\s+", " "));
  }
}

package dev.kindred.conformance.durability;

/** Prints the figures of a test whose size was set by a property. A default run stays silent. */
final class LongRuns {
  private LongRuns() {}

  static void report(String property, String format, Object... figures) {
    if (System.getProperty(property) != null) {
      System.out.println(format.formatted(figures));
    }
  }
}

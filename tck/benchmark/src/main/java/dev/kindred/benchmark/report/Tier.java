package dev.kindred.benchmark.report;

/** A part of the benchmark. */
public enum Tier {
  /** The embedded peers, none of which syncs its commits, and Kindred likewise. */
  EMBEDDED,
  /** Kindred's defaults and PostgreSQL, with the disk's own rate of syncs. */
  SYNCED,
  /** The time from the launch of a JVM to its first commit. */
  STARTUP,
  /** The ways to raise one hot counter. */
  COUNTERS
}

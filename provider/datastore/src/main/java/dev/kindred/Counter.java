package dev.kindred;

/** A total that many transactions can add to at once without conflicting. */
public interface Counter {
  /** Adds to the total without reading it. The delta may be negative. */
  void add(long delta);

  /** Returns the total, with the current transaction's own changes. */
  long get();

  /** Replaces the total. Unlike {@link #add}, this conflicts with concurrent changes. */
  void set(long value);
}

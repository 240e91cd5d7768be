package dev.kindred.benchmark.model;

/** An entity that counts votes, whose id is 0. */
public interface Votes {
  /** Adds one. */
  void vote();

  /** Returns the count. */
  long total();
}

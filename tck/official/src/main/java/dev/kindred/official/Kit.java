package dev.kindred.official;

import java.io.IOException;
import java.util.List;

/** The adapter of one compatibility kit. */
public interface Kit {
  /**
   * Runs the kit's tests.
   *
   * @throws IllegalArgumentException if the directory does not hold the built kit
   */
  List<Outcome> run(Run run) throws IOException, InterruptedException;

  /** Returns the part of a test's name that {@code --only} is matched against. */
  default String selectorOf(String test) {
    return test;
  }
}

package dev.kindred.query.syntax;

import dev.kindred.query.InvalidQueryException;

/** Counts the parts of a statement during a walk over it, and refuses too many. */
public final class SizeLimit {
  /** Above what the fronts' limit on parentheses allows, and far below what overflows a stack. */
  private static final int MOST_DEPTH = 640;

  /** BETWEEN and CASE repeat their operands, so nesting them multiplies the parts. */
  private static final int MOST_PARTS = 500_000;

  private int depth;
  private int parts;

  /** Starts at the top of a statement. */
  public SizeLimit() {}

  /** Counts a part within the current one, which lasts until {@link #leave}. */
  public void enter() {
    depth++;
    add(1);
  }

  /** Returns to the part around the current one. */
  public void leave() {
    depth--;
  }

  /** Counts parts that the walk does not enter. */
  public void add(int more) {
    parts += more;
    if (depth > MOST_DEPTH || parts > MOST_PARTS) {
      throw new InvalidQueryException(
          "A query may nest %d deep and have %d parts; use IN, and shorter chains of operators"
              .formatted(MOST_DEPTH, MOST_PARTS));
    }
  }

  /** Returns how many parts there were so far. */
  public int parts() {
    return parts;
  }
}

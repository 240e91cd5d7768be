package dev.kindred.query.syntax;

import dev.kindred.query.InvalidQueryException;

/** Counts the parts of a statement during a walk over it, and refuses too many. */
public final class SizeLimit {

  /** BETWEEN and CASE repeat their operands, so nesting them multiplies the parts. */
  private static final int MOST_PARTS = 500_000;

  private final int mostDepth;
  private int depth;
  private int parts;

  /** Starts at the top of a statement that may nest to some depth. */
  public SizeLimit(int mostDepth) {
    this.mostDepth = mostDepth;
  }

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
    if (depth > mostDepth || parts > MOST_PARTS) {
      throw new InvalidQueryException(
          "A query may nest %d deep and have %d parts; use IN, and shorter chains of operators"
              .formatted(mostDepth, MOST_PARTS));
    }
  }

  /** Returns how many parts there were so far. */
  public int parts() {
    return parts;
  }
}

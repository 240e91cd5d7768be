package dev.kindred.query;

import dev.kindred.datastore.store.Spelling;
import java.util.Collection;

/** A query that is wrong, or that Kindred cannot answer. */
public final class InvalidQueryException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;
  private static final int QUOTED_AROUND = 200;

  private final boolean located;

  /** States a problem and its remedy, without a final full stop. */
  public InvalidQueryException(String message) {
    this(message, false);
  }

  private InvalidQueryException(String message, boolean located) {
    super(message);
    this.located = located;
  }

  /** Returns a failure to read a part of a query as an error of the query. */
  public static InvalidQueryException from(RuntimeException failure) {
    return failure instanceof InvalidQueryException invalid
        ? invalid
        : new InvalidQueryException(String.valueOf(failure.getMessage()));
  }

  /** Returns the refusal of something that the language has and Kindred lacks. */
  public static InvalidQueryException unsupported(String feature, String remedy) {
    return new InvalidQueryException("Kindred does not support " + feature + "; " + remedy);
  }

  /** Returns the refusal of a name that is not among the known ones. */
  public static InvalidQueryException unknown(String what, String name, Collection<String> known) {
    String nearest = Spelling.nearest(name, known);
    String hint = nearest == null ? "" : "; the nearest name is '" + nearest + "'";
    return new InvalidQueryException("There is no " + what + " named '" + name + "'" + hint);
  }

  /** Adds a position in the query's text, unless the message has one. */
  public InvalidQueryException at(String query, int codePoints) {
    if (located) {
      return this;
    }
    int offset = query.offsetByCodePoints(0, codePoints);
    int line = 1 + (int) query.chars().limit(offset).filter(c -> c == '\n').count();
    int lineStart = query.lastIndexOf('\n', offset - 1) + 1;
    int lineEnd = (query + "\n").indexOf('\n', offset);
    int from = Math.max(lineStart, offset - QUOTED_AROUND);
    String quoted = query.substring(from, Math.min(lineEnd, offset + QUOTED_AROUND));
    return new InvalidQueryException(
        "%s. At line %s, column %s:\n  %s\n  %s^"
            .formatted(
                getMessage(),
                line,
                offset - lineStart + 1,
                quoted.replace('\t', ' '),
                " ".repeat(offset - from)),
        true);
  }
}

package dev.kindred.query.tree;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A pattern in which {@code _} stands for one character and {@code %} for any number. */
public final class LikePattern {

  private static final int ANY_ONE = -2;
  private static final int ANY_RUN = -3;

  private final String text;
  private final String escapeText;
  private final String prefix;

  /** The code points and wildcards after the prefix. */
  private final int[] rest;

  /**
   * Reads a pattern.
   *
   * @param escapeText its escape character, or the empty string for none
   * @throws IllegalArgumentException if it ends with that character
   */
  public LikePattern(String text, String escapeText) {
    if (escapeText.codePointCount(0, escapeText.length()) > 1) {
      throw new IllegalArgumentException("The escape of a LIKE must be one character");
    }
    int escape = escapeText.isEmpty() ? -1 : escapeText.codePointAt(0);
    int[] source = text.codePoints().toArray();
    int[] symbols = new int[source.length];
    int length = 0;
    for (int i = 0; i < source.length; i++) {
      if (source[i] != escape) {
        symbols[length++] = source[i] == '%' ? ANY_RUN : source[i] == '_' ? ANY_ONE : source[i];
      } else if (++i < source.length) {
        symbols[length++] = source[i];
      } else {
        throw new IllegalArgumentException(
            "A LIKE pattern must not end with its escape character; write that twice");
      }
    }
    int literal = 0;
    while (literal < length && symbols[literal] >= 0) {
      literal++;
    }
    this.text = text;
    this.escapeText = escapeText;
    this.prefix = new String(symbols, 0, literal);
    this.rest = Arrays.copyOfRange(symbols, literal, length);
  }

  boolean isReadFrom(String otherText, String otherEscape) {
    return text.equals(otherText) && escapeText.equals(otherEscape);
  }

  /** Returns the text before the first wildcard. */
  public String prefix() {
    return prefix;
  }

  /** Tells whether every string that starts with the prefix matches. */
  public boolean isPrefixOnly() {
    return rest.length == 1 && rest[0] == ANY_RUN;
  }

  /** Going back only to the last {@code %} is enough, which bounds the time by the two lengths. */
  boolean matches(String value) {
    if (!value.startsWith(prefix)) {
      return false;
    }
    int symbol = 0;
    int afterRun = -1;
    int runEnd = 0;
    for (int at = prefix.length(); at < value.length(); ) {
      int character = value.codePointAt(at);
      if (symbol < rest.length && rest[symbol] == ANY_RUN) {
        afterRun = ++symbol;
        runEnd = at;
      } else if (symbol < rest.length && (rest[symbol] == ANY_ONE || rest[symbol] == character)) {
        symbol++;
        at += Character.charCount(character);
      } else if (afterRun >= 0) {
        symbol = afterRun;
        runEnd = value.offsetByCodePoints(runEnd, 1);
        at = runEnd;
      } else {
        return false;
      }
    }
    while (symbol < rest.length && rest[symbol] == ANY_RUN) {
      symbol++;
    }
    return symbol == rest.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LikePattern that && isReadFrom(that.text, that.escapeText);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return new Expression.Literal(text).toString();
  }
}

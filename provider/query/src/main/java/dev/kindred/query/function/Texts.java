package dev.kindred.query.function;

import static dev.kindred.query.function.ScalarFunction.text;
import static dev.kindred.query.function.ScalarFunction.whole;

import java.util.regex.Pattern;

/** The string functions. Positions count from 1, and those outside a string are cut to it. */
final class Texts {
  /** Padding is the one function whose result can be far longer than its arguments. */
  private static final int LONGEST_PADDED = 1_000_000;

  /** A query nearly always tests all its rows against one expression. */
  private static volatile Pattern lastPattern = Pattern.compile("");

  private Texts() {}

  static Object concat(Object[] values) {
    StringBuilder joined = new StringBuilder();
    for (Object value : values) {
      joined.append(text(value));
    }
    return joined.toString();
  }

  static Object substring(Object[] values) {
    String text = text(values[0]);
    long start = whole(values[1]) - 1;
    long end =
        values.length > 2 ? start + Math.min(whole(values[2]), Integer.MAX_VALUE) : text.length();
    return slice(text, start, end);
  }

  static Object left(Object[] values) {
    return slice(text(values[0]), 0, whole(values[1]));
  }

  static Object right(Object[] values) {
    String text = text(values[0]);
    return slice(text, text.length() - whole(values[1]), text.length());
  }

  private static String slice(String text, long start, long end) {
    int from = within(text, start);
    return text.substring(from, Math.max(from, within(text, end)));
  }

  private static int within(String text, long index) {
    return (int) Math.max(0, Math.min(index, text.length()));
  }

  static Object locate(Object[] values) {
    String text = text(values[1]);
    long start = values.length > 2 ? whole(values[2]) - 1 : 0;
    return start > text.length() ? 0L : text.indexOf(text(values[0]), within(text, start)) + 1L;
  }

  static Object replace(Object[] values) {
    String sought = text(values[1]);
    return sought.isEmpty() ? values[0] : text(values[0]).replace(sought, text(values[2]));
  }

  static Object trim(Object[] values, boolean leading, boolean trailing) {
    String text = text(values[0]);
    String unwanted = values.length > 1 ? character(values[1]) : " ";
    int from = 0;
    int to = text.length();
    while (leading && text.startsWith(unwanted, from)) {
      from += unwanted.length();
    }
    while (trailing && to > from && text.startsWith(unwanted, to - unwanted.length())) {
      to -= unwanted.length();
    }
    return text.substring(from, to);
  }

  static Object pad(Object[] values, boolean leading) {
    String text = text(values[0]);
    long length = whole(values[1]);
    if (length > LONGEST_PADDED) {
      throw new IllegalArgumentException(
          "a string can be padded to at most " + LONGEST_PADDED + " characters");
    } else if (length <= text.length()) {
      return slice(text, 0, length);
    }
    String padding =
        (values.length > 2 ? character(values[2]) : " ").repeat((int) length - text.length());
    return leading ? padding + text : text + padding;
  }

  private static String character(Object value) {
    String text = text(value);
    if (text.codePointCount(0, text.length()) != 1) {
      throw new IllegalArgumentException("one character is needed, not " + text.length());
    }
    return text;
  }

  static Object matches(Object[] values) {
    Pattern pattern = lastPattern;
    if (!pattern.pattern().equals(values[1])) {
      pattern = Pattern.compile(text(values[1]), Pattern.DOTALL);
      lastPattern = pattern;
    }
    return pattern.matcher(text(values[0])).matches();
  }
}

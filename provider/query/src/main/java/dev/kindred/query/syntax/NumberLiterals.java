package dev.kindred.query.syntax;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.Casts;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads numbers as Java writes them in decimal. */
public final class NumberLiterals {
  /** Reading a number takes time that grows with the square of its length. */
  private static final int LONGEST = 1_000;

  private NumberLiterals() {}

  /**
   * Returns a literal. One without a suffix is exact, so 0.1 equals a decimal, a double and a float
   * 0.1.
   */
  public static Syntax of(String text) {
    char suffix = Character.toLowerCase(text.charAt(text.length() - 1));
    BigDecimal value =
        decimal(Character.isLetter(suffix) ? text.substring(0, text.length() - 1) : text);
    if (suffix == 'f' || suffix == 'd') {
      return new Syntax.Constant(
          suffix == 'f' ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text));
    } else if (!text.matches("-?\\d+[lL]?")) {
      return new Syntax.Decimal(value);
    }
    BigInteger whole = value.toBigInteger();
    return new Syntax.Constant(
        whole.bitLength() >= Long.SIZE
            ? whole
            : whole.bitLength() >= Integer.SIZE || suffix == 'l'
                ? (Object) whole.longValue()
                : (Object) whole.intValue());
  }

  /** Returns the value of some digits, within the limits of size. */
  public static BigDecimal decimal(String text) {
    BigDecimal value = text.length() > LONGEST ? null : new BigDecimal(text);
    if (value == null || !Casts.isExpandable(value)) {
      throw new InvalidQueryException(
          "A number may have at most "
              + LONGEST
              + " digits, and an exponent up to "
              + Casts.LARGEST_EXPANDED_SCALE);
    }
    return value;
  }
}

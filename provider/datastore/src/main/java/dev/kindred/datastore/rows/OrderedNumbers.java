package dev.kindred.datastore.rows;

import dev.kindred.datastore.Values;
import java.math.BigDecimal;

/**
 * One order for longs, doubles and decimals. A number is written as the greatest double that is not
 * above it, then a mark, then its decimal digits if that double is not the number itself.
 */
final class OrderedNumbers {
  static final int EXACT = 0;
  private static final int DIGITS_FOLLOW = 1;

  private OrderedNumbers() {}

  static OrderedWriter write(Number number, OrderedWriter out) {
    double nearest = number.doubleValue();
    if (Values.fitsDouble(number)) {
      return writeDouble(nearest, out).put(EXACT);
    }
    // Loops, because older JDKs can round a decimal to a neighbour of the nearest double.
    double floor = Math.nextUp(nearest);
    int order;
    while ((order = Values.compare(floor, number)) > 0) {
      floor = Math.nextDown(floor);
    }
    writeDouble(floor, out);
    return order == 0 ? out.put(EXACT) : writeDigits(Values.exact(number), out.put(DIGITS_FOLLOW));
  }

  private static OrderedWriter writeDouble(double value, OrderedWriter out) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return out.fixed(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE, Long.BYTES);
  }

  static double readDouble(long ordered) {
    return Double.longBitsToDouble(ordered < 0 ? ordered ^ Long.MIN_VALUE : ~ordered);
  }

  /** Numbers with one floor have one sign, so the digits need only order magnitudes. */
  private static OrderedWriter writeDigits(BigDecimal number, OrderedWriter out) {
    String digits = number.unscaledValue().abs().toString();
    int significant = digits.length();
    while (digits.charAt(significant - 1) == '0') {
      significant--;
    }
    int start = out.size();
    out.integer((long) digits.length() - number.scale()).string(digits.substring(0, significant));
    return number.signum() < 0 ? out.invertFrom(start) : out;
  }
}

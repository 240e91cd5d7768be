package dev.kindred.query.function;

import dev.kindred.datastore.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** A sum or an average, which as far as possible does not depend on the order of its values. */
final class Sum implements Aggregator.Accumulator {
  private final boolean average;
  private long count;
  private long whole;

  /** The decimals, and what did not fit a long. */
  private @Nullable BigDecimal decimal;

  private boolean hasBinary;
  private double binary;

  /** What rounding has taken from the binary sum, by Neumaier's method. */
  private double lost;

  Sum(boolean average) {
    this.average = average;
  }

  @Override
  public void add(Object value) {
    count++;
    if (value instanceof Double addend) {
      double sum = binary + addend;
      lost += Math.abs(binary) >= Math.abs(addend) ? binary - sum + addend : addend - sum + binary;
      binary = sum;
      hasBinary = true;
    } else if (value instanceof Long addend
        && ((whole ^ (whole + addend)) & (addend ^ (whole + addend))) >= 0) {
      whole += addend;
    } else {
      BigDecimal addend = Values.exact((Number) value);
      decimal = decimal == null ? addend : decimal.add(addend);
    }
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    } else if (!hasBinary && !average && decimal == null) {
      return whole;
    }
    BigDecimal exact = BigDecimal.valueOf(whole).add(decimal == null ? BigDecimal.ZERO : decimal);
    if (hasBinary) {
      return (binary + (Double.isFinite(lost) ? lost : 0) + exact.doubleValue())
          / (average ? count : 1);
    }
    return average
        ? (Object) exact.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128).doubleValue()
        : exact;
  }
}

package dev.kindred.query.function;

import dev.kindred.datastore.Values;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function of stored values, whose result is null if an argument is. */
public enum ScalarFunction {
  ADD("+", "NN", null, Arithmetic::add),
  SUBTRACT("-", "NN", null, Arithmetic::subtract),
  MULTIPLY("*", "NN", null, Arithmetic::multiply),
  DIVIDE("/", "NN", null, Arithmetic::divide),
  /** The division and the remainder of Java's floating-point numbers, which take a divisor of 0. */
  FLOATING_DIVIDE("/", "NN", null, values -> real(values[0]) / real(values[1])),
  FLOATING_MOD("%", "NN", null, values -> real(values[0]) % real(values[1])),
  /** A character's number, and the character with a number. */
  CHARACTER_CODE("S", Integer.class, values -> (long) text(values[0]).charAt(0)),
  CHARACTER("I", Character.class, values -> String.valueOf((char) whole(values[0]))),
  MOD("NN", null, Arithmetic::remainder),
  NEGATE("N", null, Arithmetic::negate),
  ABS("N", null, Arithmetic::absolute),
  CEILING("N", null, values -> Arithmetic.round(values[0], 0, RoundingMode.CEILING)),
  FLOOR("N", null, values -> Arithmetic.round(values[0], 0, RoundingMode.FLOOR)),
  TRUNCATE("Ni", null, values -> Arithmetic.round(values[0], places(values), RoundingMode.DOWN)),
  ROUND("Ni", null, values -> Arithmetic.round(values[0], places(values), RoundingMode.HALF_UP)),
  SIGN("N", Integer.class, values -> (long) Integer.signum(Values.compare(values[0], 0L))),
  POWER("NN", Double.class, values -> Math.pow(real(values[0]), real(values[1]))),
  SQRT(Math::sqrt),
  EXP(Math::exp),
  LN(Math::log),
  LOG("NN", Double.class, values -> Math.log(real(values[1])) / Math.log(real(values[0]))),
  LOG10(Math::log10),
  SIN(Math::sin),
  COS(Math::cos),
  TAN(Math::tan),
  ASIN(Math::asin),
  ACOS(Math::acos),
  ATAN(Math::atan),
  BITAND("NN", null, values -> whole(values[0]) & whole(values[1])),
  BITOR("NN", null, values -> whole(values[0]) | whole(values[1])),
  BITXOR("NN", null, values -> whole(values[0]) ^ whole(values[1])),
  BITNOT("N", null, values -> ~whole(values[0])),
  LEAST("AA+", null, values -> Collections.min(Arrays.asList(values), Values::compare)),
  GREATEST("AA+", null, values -> Collections.max(Arrays.asList(values), Values::compare)),

  CONCAT("S+", String.class, Texts::concat),
  SUBSTRING("SIi", String.class, Texts::substring),
  LEFT("SI", String.class, Texts::left),
  RIGHT("SI", String.class, Texts::right),
  LOWER("S", String.class, values -> text(values[0]).toLowerCase(Locale.ROOT)),
  UPPER("S", String.class, values -> text(values[0]).toUpperCase(Locale.ROOT)),
  TRIM("Ss", String.class, values -> Texts.trim(values, true, true)),
  LTRIM("Ss", String.class, values -> Texts.trim(values, true, false)),
  RTRIM("Ss", String.class, values -> Texts.trim(values, false, true)),
  /** Java's {@link String#trim}, which also removes control characters. */
  TRIM_BLANKS("S", String.class, values -> text(values[0]).trim()),
  LPAD("SIs", String.class, values -> Texts.pad(values, true)),
  RPAD("SIs", String.class, values -> Texts.pad(values, false)),
  REPLACE("SSS", String.class, Texts::replace),
  LENGTH("S", Integer.class, values -> (long) text(values[0]).length()),
  LOCATE("SSi", Integer.class, Texts::locate),
  ENDS_WITH("SS", Boolean.class, values -> text(values[0]).endsWith(text(values[1]))),
  MATCHES("SS", Boolean.class, Texts::matches),

  YEAR(ChronoField.YEAR),
  QUARTER(IsoFields.QUARTER_OF_YEAR),
  MONTH(ChronoField.MONTH_OF_YEAR),
  WEEK(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
  DAY(ChronoField.DAY_OF_MONTH),
  /** From 1 for Monday. */
  ISO_DAY_OF_WEEK(ChronoField.DAY_OF_WEEK),
  /** From 1 for Sunday. */
  DAY_OF_WEEK(WeekFields.SUNDAY_START.dayOfWeek()),
  DAY_OF_YEAR(ChronoField.DAY_OF_YEAR),
  HOUR(ChronoField.HOUR_OF_DAY),
  MINUTE(ChronoField.MINUTE_OF_HOUR),
  SECOND(ChronoField.SECOND_OF_MINUTE),
  /** The second with its fraction. */
  EXACT_SECOND("T", Double.class, values -> Times.exactSecond(values[0])),
  DATE("T", LocalDate.class, values -> LocalDate.from(Times.local(values[0]))),
  TIME("T", LocalTime.class, values -> LocalTime.from(Times.local(values[0]))),
  EPOCH("T", Long.class, values -> Times.epochSecond(values[0])),
  FORMAT(
      "TS",
      String.class,
      values ->
          DateTimeFormatter.ofPattern(text(values[1]), Locale.ENGLISH)
              .format(Times.local(values[0]))),
  TIMESTAMPADD(
      "UIT", null, values -> CalendarUnit.named(values[0]).add(whole(values[1]), values[2])),
  TIMESTAMPDIFF(
      "UTT", Long.class, values -> CalendarUnit.named(values[0]).between(values[1], values[2])),
  DATE_TRUNC("UT", null, values -> CalendarUnit.named(values[0]).truncate(values[1])),
  IN_UNITS("UT", Long.class, values -> CalendarUnit.named(values[0]).countIn((Duration) values[1])),
  ELAPSED(
      "TT",
      Duration.class,
      values -> Duration.between(Times.onOneClock(values[0]), Times.onOneClock(values[1]))),
  LATER("TT", null, values -> ((Temporal) values[0]).plus((Duration) values[1])),
  EARLIER("TT", null, values -> ((Temporal) values[0]).minus((Duration) values[1]));

  /** What an argument must be. */
  public enum Argument {
    /** A number, whose type has a part in that of the result. */
    NUMBER,
    /** A position or a length. */
    INTEGER,
    STRING,
    /** A date, a time or a duration. */
    TIME,
    /** The name of a {@link CalendarUnit}. */
    UNIT,
    /** A value of the type that all arguments share. */
    ALIKE
  }

  private interface Body {
    Object apply(Object[] values);
  }

  private final @Nullable String symbol;

  /** The first letter of each {@link Argument}: small if it is optional, and + repeats the last. */
  private final String signature;

  private final @Nullable Class<?> result;
  private final Body body;

  ScalarFunction(@Nullable String symbol, String signature, @Nullable Class<?> result, Body body) {
    this.symbol = symbol;
    this.signature = signature;
    this.result = result;
    this.body = body;
  }

  ScalarFunction(String signature, @Nullable Class<?> result, Body body) {
    this(null, signature, result, body);
  }

  ScalarFunction(DoubleUnaryOperator function) {
    this("N", Double.class, values -> function.applyAsDouble(real(values[0])));
  }

  ScalarFunction(TemporalField field) {
    this("T", Integer.class, values -> Times.local(values[0]).getLong(field));
  }

  /** Tells whether the function can be called with a number of arguments. */
  public boolean takes(int arguments) {
    return arguments >= signature.chars().filter(Character::isUpperCase).count()
        && (signature.endsWith("+") || arguments <= signature.length());
  }

  /** Returns what the argument at a position must be. */
  public Argument argument(int position) {
    int last = signature.length() - (signature.endsWith("+") ? 2 : 1);
    return switch (Character.toUpperCase(signature.charAt(Math.min(position, last)))) {
      case 'N' -> Argument.NUMBER;
      case 'I' -> Argument.INTEGER;
      case 'S' -> Argument.STRING;
      case 'T' -> Argument.TIME;
      case 'U' -> Argument.UNIT;
      default -> Argument.ALIKE;
    };
  }

  /** Returns the class of the result, or null if it follows from those of the arguments. */
  public @Nullable Class<?> result() {
    return result;
  }

  /** Returns the sign that stands between the two arguments, or null. */
  public @Nullable String symbol() {
    return symbol;
  }

  /** Returns the result for arguments that are not null. */
  public Object apply(Object[] values) {
    return body.apply(values);
  }

  private static long places(Object[] values) {
    return values.length > 1 ? whole(values[1]) : 0;
  }

  static long whole(Object number) {
    return number instanceof Long whole ? whole : Values.exact((Number) number).longValueExact();
  }

  static double real(Object number) {
    return ((Number) number).doubleValue();
  }

  static String text(Object value) {
    return value instanceof String text ? text : Casts.text(value);
  }

  @Override
  public String toString() {
    return symbol != null ? symbol : name().toLowerCase(Locale.ROOT);
  }
}

package dev.kindred.query.function;

import dev.kindred.query.InvalidQueryException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A unit of date arithmetic. Those of a day or more follow the JVM's time zone for an instant. */
public enum CalendarUnit {
  YEAR(ChronoUnit.YEARS),
  QUARTER(IsoFields.QUARTER_YEARS),
  MONTH(ChronoUnit.MONTHS),
  WEEK(ChronoUnit.WEEKS),
  DAY(ChronoUnit.DAYS),
  HOUR(ChronoUnit.HOURS),
  MINUTE(ChronoUnit.MINUTES),
  SECOND(ChronoUnit.SECONDS),
  NANOSECOND(ChronoUnit.NANOS);

  private final TemporalUnit unit;

  CalendarUnit(TemporalUnit unit) {
    this.unit = unit;
  }

  /**
   * Returns the unit with a name, in any letter case.
   *
   * @throws InvalidQueryException if there is none
   */
  public static CalendarUnit named(Object name) {
    for (CalendarUnit unit : values()) {
      if (unit.name().equalsIgnoreCase(name.toString())) {
        return unit;
      }
    }
    throw InvalidQueryException.unknown(
        "unit of time",
        name.toString(),
        Stream.of(values()).map(unit -> unit.name().toLowerCase(Locale.ROOT)).toList());
  }

  /** Tells whether the unit is shorter than a day. */
  public boolean isOfClock() {
    return unit.isTimeBased();
  }

  Object add(long amount, Object time) {
    return inOwnForm(time, local -> local.plus(amount, unit));
  }

  /** Returns the start of the unit that a time lies in. Weeks start on Monday. */
  Object truncate(Object time) {
    return inOwnForm(time, this::start);
  }

  /** Counts the starts of units that come after one time, up to another. */
  long between(Object from, Object to) {
    return unit.between(start(Times.onOneClock(from)), start(Times.onOneClock(to)));
  }

  long countIn(Duration duration) {
    return duration.dividedBy(unit.getDuration());
  }

  private static Object inOwnForm(Object time, UnaryOperator<Temporal> change) {
    return time instanceof Instant
        ? Instant.from(change.apply(Times.onOneClock(time)))
        : change.apply((Temporal) time);
  }

  private Temporal start(Temporal time) {
    Temporal day =
        switch (this) {
          case YEAR -> time.with(ChronoField.DAY_OF_YEAR, 1);
          case QUARTER -> time.with(IsoFields.DAY_OF_QUARTER, 1);
          case MONTH -> time.with(ChronoField.DAY_OF_MONTH, 1);
          case WEEK -> time.with(DayOfWeek.MONDAY);
          default -> time;
        };
    return day instanceof LocalDate
        ? day
        : day.with(LocalTime.from(day).truncatedTo(isOfClock() ? unit : ChronoUnit.DAYS));
  }
}

package dev.kindred.query.jpql;

import dev.kindred.query.function.CalendarUnit;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.syntax.Syntax;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the ways in which a statement names the present, and units of time. */
final class JpqlTimes {
  private JpqlTimes() {}

  static Syntax now(String written) {
    return new Syntax.Now(
        switch (written.toLowerCase(Locale.ROOT).replaceAll("[_()]", "")) {
          case "currentdate" -> java.sql.Date.class;
          case "currenttime" -> java.sql.Time.class;
          case "currenttimestamp", "now" -> java.sql.Timestamp.class;
          case "currentinstant" -> Instant.class;
          case "offsetdatetime" -> OffsetDateTime.class;
          case "localdate" -> LocalDate.class;
          case "localtime" -> LocalTime.class;
          default -> LocalDateTime.class;
        });
  }

  /** Returns a call whose first argument is a unit, which may be written without quotes. */
  static Syntax call(ScalarFunction function, List<Syntax> arguments) {
    List<Syntax> all = new ArrayList<>(arguments);
    if (!all.isEmpty() && all.get(0) instanceof Syntax.Name unit) {
      all.set(0, new Syntax.Constant(unit.name()));
    }
    return new Syntax.Call(function, all);
  }

  /** Tells whether the second argument of TRUNC is a unit, and not a number of places. */
  static boolean isUnit(Syntax argument) {
    return argument instanceof Syntax.Constant constant && constant.value() instanceof String
        || argument instanceof Syntax.Name name
            && Stream.of(CalendarUnit.values())
                .anyMatch(unit -> unit.name().equalsIgnoreCase(name.name()));
  }

  static Syntax shifted(Syntax time, boolean back, Syntax amount, String unit) {
    return new Syntax.Call(
        ScalarFunction.TIMESTAMPADD,
        new Syntax.Constant(unit),
        back ? new Syntax.Call(ScalarFunction.NEGATE, amount) : amount,
        time);
  }

  /** A difference is counted between its two times, since months and years have no one length. */
  static Syntax inUnits(Syntax duration, String unit) {
    return duration instanceof Syntax.Call call && call.function() == ScalarFunction.SUBTRACT
        ? new Syntax.Call(
            ScalarFunction.TIMESTAMPDIFF,
            new Syntax.Constant(unit),
            call.arguments().get(1),
            call.arguments().get(0))
        : new Syntax.Call(ScalarFunction.IN_UNITS, new Syntax.Constant(unit), duration);
  }
}

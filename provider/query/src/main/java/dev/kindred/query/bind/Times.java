package dev.kindred.query.bind;

import dev.kindred.datastore.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts between the classes of dates and times, in the JVM's time zone. */
final class Times {
  private static final Set<Class<?>> INSTANTS =
      Set.of(
          Instant.class,
          OffsetDateTime.class,
          ZonedDateTime.class,
          java.sql.Timestamp.class,
          Calendar.class);

  private Times() {}

  /** Tells whether a class is always stored as a point in time. */
  static boolean isInstant(Class<?> type) {
    return INSTANTS.contains(type);
  }

  /** Returns the same time as another class, or null if that class cannot hold it. */
  static @Nullable Object convert(Object value, Class<?> target) {
    ZonedDateTime time = zoned(value);
    if (time == null) {
      return null;
    } else if (value instanceof LocalTime || value instanceof java.sql.Time) {
      return timeOfDay(time, target);
    } else if (target == LocalDate.class || target == java.sql.Date.class) {
      LocalDate day = time.toLocalDate();
      Object converted = target == LocalDate.class ? day : java.sql.Date.valueOf(day);
      return day.atStartOfDay(time.getZone()).isEqual(time) ? converted : null;
    } else if (target == LocalDateTime.class) {
      return time.toLocalDateTime();
    } else if (target == Instant.class) {
      return time.toInstant();
    } else if (target == OffsetDateTime.class) {
      return time.toOffsetDateTime();
    } else if (target == Date.class || target == java.sql.Timestamp.class) {
      return java.sql.Timestamp.from(time.toInstant());
    } else if (target == Calendar.class) {
      return GregorianCalendar.from(time);
    }
    return target == ZonedDateTime.class ? time : null;
  }

  private static @Nullable Object timeOfDay(ZonedDateTime time, Class<?> target) {
    if (target == java.sql.Time.class || target == Date.class) {
      return new java.sql.Time(time.toInstant().toEpochMilli());
    }
    return target == LocalTime.class ? time.toLocalTime() : null;
  }

  private static @Nullable ZonedDateTime zoned(Object value) {
    ZoneId zone = ZoneId.systemDefault();
    if (value instanceof LocalDate day) {
      return day.atStartOfDay(zone);
    } else if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH).atZone(zone);
    } else if (value instanceof LocalDateTime local) {
      return local.atZone(zone);
    } else if (value instanceof java.sql.Timestamp stamp) {
      return stamp.toInstant().atZone(zone);
    } else if (value instanceof java.sql.Date day) {
      return day.toLocalDate().atStartOfDay(zone);
    } else if (value instanceof Date date) {
      return Instant.ofEpochMilli(date.getTime()).atZone(zone);
    } else if (value instanceof Calendar calendar) {
      return calendar.toInstant().atZone(zone);
    }
    return isInstant(value.getClass()) ? Values.instant(value).atZone(zone) : null;
  }
}

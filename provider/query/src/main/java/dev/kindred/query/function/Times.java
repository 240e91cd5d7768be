package dev.kindred.query.function;

import dev.kindred.datastore.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts between the classes of dates and times, in the JVM's time zone. */
public final class Times {
  private static final Set<Class<?>> LOCAL =
      Set.of(LocalDate.class, LocalTime.class, LocalDateTime.class, OffsetTime.class);
  private static final Set<Class<?>> INSTANTS =
      Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

  private Times() {}

  /** Tells whether a class holds a date or a time. */
  public static boolean isTemporal(Class<?> type) {
    return LOCAL.contains(type)
        || INSTANTS.contains(type)
        || Date.class.isAssignableFrom(type)
        || Calendar.class.isAssignableFrom(type);
  }

  /** Returns the same time as another class, or null if that class cannot hold all of it. */
  public static @Nullable Object convert(Object value, Class<?> target) {
    ZonedDateTime time = zoned(value);
    if (time == null) {
      return null;
    }
    boolean loses =
        isDay(target)
            ? !time.toLocalTime()
                .equals(time.toLocalDate().atStartOfDay(time.getZone()).toLocalTime())
            : isTimeOfDay(target) && !isTimeOfDay(value.getClass());
    return loses ? null : cast(value, target);
  }

  /** Returns the part of a time that another class holds, or null if there is none. */
  public static @Nullable Object cast(Object value, Class<?> target) {
    ZonedDateTime time = zoned(value);
    if (time == null) {
      return null;
    } else if (isTimeOfDay(target) || isTimeOfDay(value.getClass())) {
      return timeOfDay(time, target);
    } else if (isDay(target)) {
      return target == LocalDate.class
          ? time.toLocalDate()
          : java.sql.Date.valueOf(time.toLocalDate());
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

  /** Returns a stored time in a form that has the fields of a calendar and a clock. */
  static TemporalAccessor local(Object stored) {
    if (stored instanceof Instant instant) {
      return instant.atZone(ZoneId.systemDefault());
    }
    return stored instanceof LocalDate day ? day.atStartOfDay() : (TemporalAccessor) stored;
  }

  /** Returns a stored time in a form in which it can be subtracted from any other of its family. */
  static Temporal onOneClock(Object stored) {
    return INSTANTS.contains(stored.getClass())
        ? Values.instant(stored).atZone(ZoneId.systemDefault())
        : (Temporal) local(stored);
  }

  /** As in SQL, a time without a zone counts as one in UTC. */
  static long epochSecond(Object stored) {
    return INSTANTS.contains(stored.getClass())
        ? Values.instant(stored).getEpochSecond()
        : LocalDateTime.from(local(stored)).toEpochSecond(ZoneOffset.UTC);
  }

  static double exactSecond(Object stored) {
    LocalTime time = LocalTime.from(local(stored));
    return time.getSecond() + time.getNano() / 1e9;
  }

  private static boolean isDay(Class<?> type) {
    return type == LocalDate.class || type == java.sql.Date.class;
  }

  private static boolean isTimeOfDay(Class<?> type) {
    return type == LocalTime.class || type == java.sql.Time.class || type == OffsetTime.class;
  }

  private static @Nullable Object timeOfDay(ZonedDateTime time, Class<?> target) {
    if (target == java.sql.Time.class || target == Date.class) {
      return new java.sql.Time(time.with(LocalDate.EPOCH).toInstant().toEpochMilli());
    } else if (target == OffsetTime.class) {
      return time.toOffsetDateTime().toOffsetTime();
    }
    return target == LocalTime.class ? time.toLocalTime() : null;
  }

  private static @Nullable ZonedDateTime zoned(Object value) {
    ZoneId zone = ZoneId.systemDefault();
    if (value instanceof LocalDate day) {
      return day.atStartOfDay(zone);
    } else if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH).atZone(zone);
    } else if (value instanceof OffsetTime time) {
      return time.atDate(LocalDate.EPOCH).atZoneSameInstant(zone);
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
    return INSTANTS.contains(value.getClass()) ? Values.instant(value).atZone(zone) : null;
  }
}

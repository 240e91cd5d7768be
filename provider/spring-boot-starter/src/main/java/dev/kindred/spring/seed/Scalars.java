package dev.kindred.spring.seed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.plugin.mapping.value.ApplicationConverter;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Base64;
import java.util.Calendar;
import java.util.Comparator;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.StringUtils;

/** Reads the value of a basic field from its text. */
final class Scalars {
  /** SQL has a space for ISO 8601's T, and databases print offsets without a colon. */
  private static final Pattern SQL_SPACE = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) +(?=\\d)");

  private static final Pattern SQL_OFFSET =
      Pattern.compile("(:\\d\\d(?:\\.\\d+)?) ?([+-]\\d\\d):?(\\d\\d)?$");

  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.ofEntries(
          Map.entry(byte[].class, text -> Base64.getDecoder().decode(text.replaceAll("\\s", ""))),
          Map.entry(Key.class, Key::parse),
          Map.entry(LocalDate.class, LocalDate::parse),
          Map.entry(LocalTime.class, LocalTime::parse),
          Map.entry(LocalDateTime.class, LocalDateTime::parse),
          Map.entry(OffsetDateTime.class, OffsetDateTime::parse),
          Map.entry(OffsetTime.class, OffsetTime::parse),
          Map.entry(ZonedDateTime.class, ZonedDateTime::parse),
          Map.entry(Instant.class, text -> ZonedDateTime.parse(text).toInstant()),
          Map.entry(Duration.class, Duration::parse),
          Map.entry(Period.class, Period::parse),
          Map.entry(Year.class, Year::parse),
          Map.entry(YearMonth.class, YearMonth::parse),
          Map.entry(MonthDay.class, MonthDay::parse),
          Map.entry(java.sql.Date.class, text -> java.sql.Date.valueOf(LocalDate.parse(text))),
          Map.entry(java.sql.Time.class, text -> java.sql.Time.valueOf(LocalTime.parse(text))),
          Map.entry(
              java.sql.Timestamp.class, text -> java.sql.Timestamp.from(moment(text).toInstant())),
          Map.entry(Date.class, text -> Date.from(moment(text).toInstant())),
          Map.entry(Calendar.class, text -> GregorianCalendar.from(moment(text))));

  private Scalars() {}

  /** Reads a value of a basic type as it is in Java, and any other as its converter stores it. */
  static @Nullable Object read(String text, ValueConverter converter) {
    Class<?> type = converter.javaType();
    if (converter instanceof ApplicationConverter own
        && ScalarTypes.of(type) == null
        && !type.isEnum()) {
      return own.conversion().back().apply(read(text, own.result()));
    }
    return read(text, type);
  }

  static Object read(String text, Class<?> type) {
    if (type == String.class || type == char[].class) {
      return type == String.class ? text : text.toCharArray();
    } else if (type == java.sql.Clob.class || type == java.sql.Blob.class) {
      return requireNonNull(
          requireNonNull(ScalarTypes.of(type))
              .fromStored(
                  type == java.sql.Clob.class
                      ? text
                      : dev.kindred.datastore.Blob.of((byte[]) read(text, byte[].class))));
    }
    if (type.isEnum()) {
      return constant(text.strip(), type);
    }
    Function<String, Object> parser = PARSERS.get(type);
    Object value =
        parser != null
            ? parser.apply(type == Key.class ? text : asIso(text.strip()))
            : DefaultConversionService.getSharedInstance().convert(text, type);
    // Spring would read "1 2" as 12.
    if (value == null || value instanceof Number && StringUtils.containsWhitespace(text.strip())) {
      throw new IllegalArgumentException(text);
    }
    return value;
  }

  /** Tells a user how the values of a type are written. */
  static String advice(Class<?> type) {
    if (type.isEnum()) {
      return "Use one of "
          + Stream.of(type.getEnumConstants())
              .map(constant -> ((Enum<?>) constant).name())
              .collect(Collectors.joining(", "));
    } else if (Number.class.isAssignableFrom(type)) {
      return "Write a number that fits, such as 1234 or 1234.5, with no separators or units";
    } else if (type == byte[].class) {
      return "Write bytes in Base64";
    }
    return PARSERS.containsKey(type)
        ? "Use ISO 8601, such as 2024-03-31, 2024-03-31T17:45:00 or, with an offset, 2024-03-31T17:45:00Z"
        : "Correct the value, or write null";
  }

  /** A date or time without an offset is in the JVM's time zone, as it is for JDBC. */
  private static ZonedDateTime moment(String text) {
    TemporalAccessor parsed =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            text.contains("T") ? text : text + "T00:00", ZonedDateTime::from, LocalDateTime::from);
    return parsed instanceof LocalDateTime local
        ? local.atZone(ZoneId.systemDefault())
        : (ZonedDateTime) parsed;
  }

  private static String asIso(String text) {
    return SQL_OFFSET
        .matcher(SQL_SPACE.matcher(text).replaceFirst("$1T"))
        .replaceFirst(offset -> "$1$2:" + requireNonNullElse(offset.group(3), "00"));
  }

  private static Object constant(String name, Class<?> type) {
    return Stream.of(type.getEnumConstants())
        .map(constant -> (Enum<?>) constant)
        .filter(constant -> constant.name().equalsIgnoreCase(name))
        .max(Comparator.comparing(constant -> constant.name().equals(name)))
        .orElseThrow();
  }
}

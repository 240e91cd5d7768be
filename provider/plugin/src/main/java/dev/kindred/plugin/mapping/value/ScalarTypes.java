package dev.kindred.plugin.mapping.value;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.Values;
import dev.kindred.plugin.description.Content;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.sql.Time;
import java.sql.Timestamp;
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
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Java types that are stored as one value. */
public final class ScalarTypes {
  private static final Set<Class<?>> STORED_AS_IS =
      Set.of(
          Boolean.class,
          String.class,
          Key.class,
          UUID.class,
          Instant.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          OffsetDateTime.class,
          OffsetTime.class,
          ZonedDateTime.class,
          Duration.class);

  private static final Map<Class<?>, ValueConverter> MADE = new ConcurrentHashMap<>();

  private ScalarTypes() {}

  /** Returns the converter for a type other than an enum, or null if it is not a scalar. */
  public static @Nullable ValueConverter of(Class<?> type) {
    return MADE.computeIfAbsent(boxed(type), ScalarTypes::make);
  }

  /**
   * Like {@link #of(Class)}, for a date or calendar of which only the day or the time may be
   * stored.
   */
  static @Nullable ValueConverter of(Class<?> type, Content.Form form) {
    if (form != Content.Form.DATE && form != Content.Form.TIME
        || type != Date.class && type != Calendar.class) {
      return of(type);
    }
    ValueConverter dates = form == Content.Form.DATE ? dayOfDate() : timeOfDate();
    return type == Date.class
        ? dates
        : mutable(
            Calendar.class,
            dates.storedType(),
            calendar -> dates.toStored(calendar.getTime()),
            stored -> calendar(zoned((Date) requireNonNull(dates.fromStored(stored)))));
  }

  /** Returns the box of a primitive type, and any other type as it is. */
  public static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  /** Makes only the converter that is asked for, since each lambda adds to the time of a start. */
  private static @Nullable ValueConverter make(Class<?> type) {
    return switch (type.getName()) {
      case "java.lang.Long" -> number(Long.class, value -> value, ScalarTypes::whole);
      case "java.lang.Integer" ->
          number(Integer.class, Integer::longValue, stored -> Math.toIntExact(whole(stored)));
      case "java.lang.Short" ->
          number(Short.class, Short::longValue, stored -> Values.exact(stored).shortValueExact());
      case "java.lang.Byte" ->
          number(Byte.class, Byte::longValue, stored -> Values.exact(stored).byteValueExact());
      case "java.lang.Double" -> number(Double.class, value -> value, Number::doubleValue);
      case "java.lang.Float" -> number(Float.class, Float::doubleValue, Number::floatValue);
      case "java.math.BigDecimal" -> number(BigDecimal.class, value -> value, ScalarTypes::decimal);
      case "java.math.BigInteger" ->
          number(
              BigInteger.class,
              BigDecimal::new,
              stored -> Values.exact(stored).toBigIntegerExact());
      case "java.time.Year" ->
          number(
              Year.class, year -> (long) year.getValue(), n -> Year.of(Math.toIntExact(whole(n))));
      case "java.time.YearMonth" ->
          immutable(YearMonth.class, LocalDate.class, month -> month.atDay(1), YearMonth::from);
      case "java.util.Date" -> mutable(Date.class, Instant.class, ScalarTypes::instant, Date::from);
      case "java.sql.Timestamp" ->
          mutable(Timestamp.class, Instant.class, Timestamp::toInstant, Timestamp::from);
      case "java.sql.Date" ->
          mutable(
              java.sql.Date.class,
              LocalDate.class,
              java.sql.Date::toLocalDate,
              java.sql.Date::valueOf);
      case "java.sql.Time" ->
          mutable(
              Time.class,
              LocalTime.class,
              time -> zoned(time).toLocalTime(),
              time -> new Time(millisOnFirstDay(time)));
      case "java.util.Calendar" ->
          mutable(
              Calendar.class,
              ZonedDateTime.class,
              calendar -> calendar.toInstant().atZone(calendar.getTimeZone().toZoneId()),
              ScalarTypes::calendar);
      case "java.lang.Character" -> text(Character.class, Object::toString, ScalarTypes::character);
      case "java.time.MonthDay" -> text(MonthDay.class, Object::toString, MonthDay::parse);
      case "java.time.Period" -> text(Period.class, Object::toString, Period::parse);
      case "java.time.ZoneId" -> text(ZoneId.class, ZoneId::getId, ZoneId::of);
      case "java.time.ZoneOffset" -> text(ZoneOffset.class, ZoneOffset::getId, ZoneOffset::of);
      case "java.util.TimeZone" -> text(TimeZone.class, TimeZone::getID, TimeZone::getTimeZone);
      case "java.util.Locale" -> text(Locale.class, Locale::toLanguageTag, Locale::forLanguageTag);
      case "java.util.Currency" ->
          text(Currency.class, Currency::getCurrencyCode, Currency::getInstance);
      case "java.net.URI" -> text(URI.class, Object::toString, URI::create);
      case "java.net.URL" -> text(URL.class, Object::toString, ScalarTypes::url);
      case "[C" -> mutable(char[].class, String.class, String::new, String::toCharArray);
      case "[B" -> mutable(byte[].class, Blob.class, Blob::of, Blob::toByteArray);
      default -> STORED_AS_IS.contains(type) ? storedAsIs(type) : LargeObjects.of(type);
    };
  }

  /** Stores the day of a {@link Date}, in the JVM's time zone. */
  private static ValueConverter dayOfDate() {
    return mutable(
        Date.class,
        LocalDate.class,
        date -> zoned(date).toLocalDate(),
        day -> new Date(java.sql.Date.valueOf(day).getTime()));
  }

  /** Stores the time of day of a {@link Date}, in the JVM's time zone. */
  private static ValueConverter timeOfDate() {
    return mutable(
        Date.class,
        LocalTime.class,
        date -> zoned(date).toLocalTime(),
        time -> new Date(millisOnFirstDay(time)));
  }

  private static long whole(Number stored) {
    return stored instanceof Long value ? value : Values.exact(stored).longValueExact();
  }

  /** A field widened from double keeps the digits that its values printed with. */
  private static BigDecimal decimal(Number stored) {
    return stored instanceof Double value ? BigDecimal.valueOf(value) : Values.exact(stored);
  }

  private static Character character(String stored) {
    if (stored.length() != 1) {
      throw new IllegalArgumentException("not one character");
    }
    return stored.charAt(0);
  }

  private static URL url(String stored) {
    try {
      return URI.create(stored).toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** The SQL subclasses of Date refuse {@code toInstant}, except for Timestamp. */
  private static Instant instant(Date date) {
    return date instanceof Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime());
  }

  private static ZonedDateTime zoned(Date date) {
    return instant(date).atZone(ZoneId.systemDefault());
  }

  private static long millisOnFirstDay(LocalTime time) {
    return time.atDate(LocalDate.EPOCH).atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();
  }

  /** {@code GregorianCalendar.from} sets ISO week rules, which would break {@code equals}. */
  private static Calendar calendar(ZonedDateTime time) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(time.getZone()));
    calendar.setTimeInMillis(time.toInstant().toEpochMilli());
    return calendar;
  }

  private static <J> ValueConverter storedAsIs(Class<J> type) {
    return immutable(type, type, value -> value, value -> value);
  }

  private static <J> ValueConverter number(
      Class<J> type, Function<J, ?> writer, Function<Number, J> reader) {
    return immutable(type, Number.class, writer, reader);
  }

  private static <J> ValueConverter text(
      Class<J> type, Function<J, ?> writer, Function<String, J> reader) {
    return immutable(type, String.class, writer, reader);
  }

  private static <J, S> ValueConverter immutable(
      Class<J> type, Class<S> stored, Function<J, ?> writer, Function<S, J> reader) {
    return new ScalarConverter<>(type, stored, writer, reader, false);
  }

  private static <J, S> ValueConverter mutable(
      Class<J> type, Class<S> stored, Function<J, ?> writer, Function<S, J> reader) {
    return new ScalarConverter<>(type, stored, writer, reader, true);
  }
}

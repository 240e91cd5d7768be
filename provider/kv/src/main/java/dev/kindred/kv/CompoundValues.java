package dev.kindred.kv;

import dev.kindred.Key;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;

/**
 * The bytes of the values that protocol buffers have no scalar for: their parts, one after another.
 */
final class CompoundValues {
  private CompoundValues() {}

  static byte[] encode(ValueType type, Object value) {
    return write(type, value, new OrderedWriter()).toBytes();
  }

  private static OrderedWriter write(ValueType type, Object value, OrderedWriter out) {
    return switch (type) {
      case DECIMAL ->
          out.integer(((BigDecimal) value).scale())
              .put(((BigDecimal) value).unscaledValue().toByteArray());
      case KEY -> out.key((Key) value);
      case UUID ->
          out.integer(((UUID) value).getMostSignificantBits())
              .integer(((UUID) value).getLeastSignificantBits());
      case LOCAL_DATE -> out.integer(((LocalDate) value).toEpochDay());
      case LOCAL_TIME -> out.integer(((LocalTime) value).toNanoOfDay());
      case LOCAL_DATE_TIME -> write((LocalDateTime) value, out);
      case OFFSET_TIME ->
          out.integer(((OffsetTime) value).toLocalTime().toNanoOfDay())
              .integer(((OffsetTime) value).getOffset().getTotalSeconds());
      case INSTANT ->
          out.integer(((Instant) value).getEpochSecond()).integer(((Instant) value).getNano());
      case OFFSET_DATE_TIME -> write((OffsetDateTime) value, out);
      case ZONED_DATE_TIME ->
          write(((ZonedDateTime) value).toOffsetDateTime(), out)
              .string(((ZonedDateTime) value).getZone().getId());
      case DURATION ->
          out.integer(((Duration) value).getSeconds()).integer(((Duration) value).getNano());
      default -> throw new IllegalArgumentException(type + " has no parts");
    };
  }

  private static OrderedWriter write(OffsetDateTime time, OrderedWriter out) {
    return write(time.toLocalDateTime(), out).integer(time.getOffset().getTotalSeconds());
  }

  private static OrderedWriter write(LocalDateTime time, OrderedWriter out) {
    return out.integer(time.toEpochSecond(ZoneOffset.UTC)).integer(time.getNano());
  }

  static Object decode(ValueType type, byte[] bytes) {
    OrderedReader in = new OrderedReader(bytes, 0);
    return switch (type) {
      case DECIMAL -> {
        int scale = (int) in.integer();
        yield new BigDecimal(new BigInteger(bytes, in.offset(), bytes.length - in.offset()), scale);
      }
      case KEY -> in.key();
      case UUID -> new UUID(in.integer(), in.integer());
      case LOCAL_DATE -> LocalDate.ofEpochDay(in.integer());
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.integer());
      case LOCAL_DATE_TIME -> localDateTime(in);
      case OFFSET_TIME -> OffsetTime.of(LocalTime.ofNanoOfDay(in.integer()), offset(in));
      case INSTANT -> Instant.ofEpochSecond(in.integer(), in.integer());
      case OFFSET_DATE_TIME -> OffsetDateTime.of(localDateTime(in), offset(in));
      case ZONED_DATE_TIME ->
          ZonedDateTime.ofInstant(localDateTime(in), offset(in), ZoneId.of(in.string()));
      case DURATION -> Duration.ofSeconds(in.integer(), in.integer());
      default -> throw new IllegalArgumentException(type + " has no parts");
    };
  }

  private static LocalDateTime localDateTime(OrderedReader in) {
    return LocalDateTime.ofEpochSecond(in.integer(), (int) in.integer(), ZoneOffset.UTC);
  }

  private static ZoneOffset offset(OrderedReader in) {
    return ZoneOffset.ofTotalSeconds((int) in.integer());
  }
}

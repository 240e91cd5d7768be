package dev.kindred.datastore.query;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes single stored values as their type and text, exactly and the same on every JVM. */
final class CursorCodec {
  private static final ValueType[] TYPES = ValueType.values();
  private static final int END_OF_TEXT = 0xFF;
  private static final int WIDE_CHARACTER = 0x80;

  private CursorCodec() {}

  /** Digests all that decides which results a query has, and their order. */
  static long fingerprint(Query query) {
    List<@Nullable Object> parts =
        new ArrayList<>(Arrays.asList(query.kind(), query.namespace(), query.ancestor()));
    describe(query.filter(), parts);
    for (Query.Order order : query.orders()) {
      Collections.addAll(parts, order.property(), order.descending());
    }
    parts.addAll(query.distinctOn());
    return UUID.nameUUIDFromBytes(encode(parts)).getLeastSignificantBits();
  }

  private static void describe(Filter filter, List<@Nullable Object> parts) {
    if (filter instanceof Filter.Compare compare) {
      List<?> values =
          compare.value() instanceof List<?> list
              ? list
              : Collections.singletonList(compare.value());
      Collections.addAll(
          parts, compare.operator().name(), compare.property(), (long) values.size());
      // The order of a set's values may differ from one JVM to the next.
      values.stream().sorted(Values::compare).forEach(parts::add);
    } else {
      List<Filter> nested =
          filter instanceof Filter.And and ? and.parts() : ((Filter.Or) filter).parts();
      Collections.addAll(parts, filter instanceof Filter.And, (long) nested.size());
      nested.forEach(part -> describe(part, parts));
    }
  }

  /** Characters are written one by one, since UTF-8 cannot hold an unpaired surrogate. */
  static byte[] encode(List<@Nullable Object> values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Object value : values) {
      bytes.write(ValueType.of(value).ordinal());
      for (char character : text(value).toCharArray()) {
        if (character >= WIDE_CHARACTER) {
          bytes.write(WIDE_CHARACTER);
          bytes.write(character >> Byte.SIZE);
        }
        bytes.write(character);
      }
      bytes.write(END_OF_TEXT);
    }
    return bytes.toByteArray();
  }

  static List<@Nullable Object> decode(ByteBuffer bytes) {
    List<@Nullable Object> values = new ArrayList<>();
    while (bytes.hasRemaining()) {
      int type = Byte.toUnsignedInt(bytes.get());
      if (type >= TYPES.length) {
        throw new IllegalArgumentException("Unknown type " + type);
      }
      StringBuilder text = new StringBuilder();
      for (int next; (next = Byte.toUnsignedInt(bytes.get())) != END_OF_TEXT; ) {
        text.append(next == WIDE_CHARACTER ? bytes.getChar() : (char) next);
      }
      values.add(value(TYPES[type], text.toString()));
    }
    return values;
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Blob blob) {
      return Base64.getEncoder().encodeToString(blob.toByteArray());
    }
    return value instanceof Double number
        ? Double.toHexString(number)
        : Objects.toString(value, "");
  }

  private static @Nullable Object value(ValueType type, String text) {
    return switch (type) {
      case NULL -> null;
      case BOOLEAN -> Boolean.valueOf(text);
      case LONG -> Long.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case STRING -> text;
      case BLOB -> Blob.of(Base64.getDecoder().decode(text));
      case KEY -> Key.parse(text);
      case UUID -> UUID.fromString(text);
      case LOCAL_DATE -> LocalDate.parse(text);
      case LOCAL_TIME -> LocalTime.parse(text);
      case LOCAL_DATE_TIME -> LocalDateTime.parse(text);
      case OFFSET_TIME -> OffsetTime.parse(text);
      case INSTANT -> Instant.parse(text);
      case OFFSET_DATE_TIME -> OffsetDateTime.parse(text);
      case ZONED_DATE_TIME -> ZonedDateTime.parse(text);
      case DURATION -> Duration.parse(text);
      case LIST -> throw new IllegalArgumentException("A list is no sort value");
    };
  }
}

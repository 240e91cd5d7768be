package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Builds byte strings whose unsigned order is the order of what was written. */
public final class OrderedWriter {
  /** Ends a string or an embedded path, and sorts before anything that could continue one. */
  static final int END = 0;

  /** Precedes the bytes 0 and 1, raised by one, inside strings and blobs. */
  static final int ESCAPE = 1;

  /**
   * The first byte of the integers 0 and -1 is this and one less; each further byte moves it by
   * one.
   */
  static final int INTEGER_ZERO = 0x19;

  /** The first byte of a name in a path, above that of any id. */
  static final int NAME = 0x30;

  private byte[] bytes = new byte[64];
  private int size;

  /** Appends the low eight bits. */
  public OrderedWriter put(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  /** Appends bytes as they are. */
  public OrderedWriter put(byte[] raw) {
    reserve(raw.length);
    System.arraycopy(raw, 0, bytes, size, raw.length);
    size += raw.length;
    return this;
  }

  /** Appends an integer in one to nine bytes. */
  public OrderedWriter integer(long value) {
    int length = (Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value) + 7) / 8;
    put(value < 0 ? INTEGER_ZERO - 1 - length : INTEGER_ZERO + length);
    return fixed(value, length);
  }

  /** Appends a string, each UTF-16 unit encoded on its own so that the order is String's. */
  public OrderedWriter string(String value) {
    reserve(value.length() + 1);
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c < 0x80) {
        escaped(c);
      } else if (c < 0x800) {
        put(0xC0 | c >> 6).put(0x80 | c & 0x3F);
      } else {
        put(0xE0 | c >> 12).put(0x80 | c >> 6 & 0x3F).put(0x80 | c & 0x3F);
      }
    }
    return put(END);
  }

  /** Appends a key's path with no end mark, so that it is a prefix of its descendants' paths. */
  public OrderedWriter path(Key key) {
    Key parent = key.parent();
    if (parent != null) {
      path(parent);
    }
    string(key.kind());
    return key.hasName() ? put(NAME).string(key.name()) : integer(key.id());
  }

  /** Appends a whole key, with its namespace and an end mark. */
  public OrderedWriter key(Key key) {
    return string(key.namespace()).path(key).put(END);
  }

  /** Appends a value other than a list, to sort as {@link Values#compare} does or the other way. */
  public OrderedWriter value(@Nullable Object value, boolean descending) {
    int start = size;
    ValueType type = ValueType.of(value);
    put(tag(type));
    if (value != null) {
      body(type, value);
    }
    return descending ? invertFrom(start) : this;
  }

  /** Returns the first byte of the ascending values of a type's family. */
  static int tag(ValueType type) {
    return type.family() + 1;
  }

  private OrderedWriter body(ValueType type, Object value) {
    return switch (type) {
      case BOOLEAN -> put((Boolean) value ? 1 : 0);
      case LONG, DOUBLE, DECIMAL -> OrderedNumbers.write((Number) value, this);
      case STRING -> string((String) value);
      case BLOB -> blob((Blob) value);
      case KEY -> key((Key) value);
      case UUID ->
          fixed(((UUID) value).getMostSignificantBits(), 8)
              .fixed(((UUID) value).getLeastSignificantBits(), 8);
      case LOCAL_DATE -> integer(((LocalDate) value).toEpochDay());
      case LOCAL_TIME -> integer(((LocalTime) value).toNanoOfDay());
      case LOCAL_DATE_TIME -> instant(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
      case OFFSET_TIME -> integer(Values.utcNanos((OffsetTime) value));
      case INSTANT, OFFSET_DATE_TIME, ZONED_DATE_TIME -> instant(Values.instant(value));
      case DURATION ->
          integer(((Duration) value).getSeconds()).integer(((Duration) value).getNano());
      case NULL, LIST ->
          throw new IllegalArgumentException("An index holds single values, not lists");
    };
  }

  private OrderedWriter instant(Instant instant) {
    return integer(instant.getEpochSecond()).integer(instant.getNano());
  }

  private OrderedWriter blob(Blob blob) {
    for (byte b : blob.toByteArray()) {
      escaped(b & 0xFF);
    }
    return put(END);
  }

  private void escaped(int b) {
    if (b <= ESCAPE) {
      put(ESCAPE).put(b + 1);
    } else {
      put(b);
    }
  }

  OrderedWriter fixed(long value, int length) {
    for (int shift = 8 * (length - 1); shift >= 0; shift -= 8) {
      put((int) (value >>> shift));
    }
    return this;
  }

  OrderedWriter invertFrom(int start) {
    for (int i = start; i < size; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return this;
  }

  int size() {
    return size;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
    }
  }

  /** Returns a copy of what was written. */
  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }
}

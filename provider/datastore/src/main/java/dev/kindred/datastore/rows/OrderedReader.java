package dev.kindred.datastore.rows;

import dev.kindred.Key;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link OrderedWriter} wrote. */
public final class OrderedReader {
  private static final ValueType[] TYPE_BY_TAG = typesByTag();

  /** Kinds seen lately, by hash. Races only cost a miss, since strings are immutable. */
  private static final @Nullable String[] RECENT_KINDS = new String[256];

  private final byte[] bytes;
  private int at;

  /** 0xFF while reading an inverted part, else 0. */
  private int mask;

  /** Starts reading at an offset. */
  public OrderedReader(byte[] bytes, int offset) {
    this.bytes = bytes;
    this.at = offset;
  }

  /** Each tag stands for the first type of its family. */
  private static ValueType[] typesByTag() {
    ValueType[] types = ValueType.values();
    ValueType[] byTag = new ValueType[OrderedWriter.tag(ValueType.LIST) + 1];
    for (int i = types.length - 1; i >= 0; i--) {
      byTag[OrderedWriter.tag(types[i])] = types[i];
    }
    return byTag;
  }

  /** Returns the offset of the next byte. */
  public int offset() {
    return at;
  }

  /** Reads an integer. */
  public long integer() {
    int length = next() - OrderedWriter.INTEGER_ZERO;
    return length < 0 ? fixed(-1, -1 - length) : fixed(0, length);
  }

  /** Reads a string. */
  public String string() {
    StringBuilder text = new StringBuilder();
    for (int b = next(); b != OrderedWriter.END; b = next()) {
      if (b == OrderedWriter.ESCAPE) {
        b = next() - 1;
      } else if (b >= 0xE0) {
        b = (b & 0x0F) << 12 | (next() & 0x3F) << 6 | next() & 0x3F;
      } else if (b >= 0x80) {
        b = (b & 0x1F) << 6 | next() & 0x3F;
      }
      text.append((char) b);
    }
    return text.toString();
  }

  /** Reads a whole key. */
  public Key key() {
    return endedPath(string());
  }

  /** Reads a path and the mark that ends it. */
  Key endedPath(String namespace) {
    Key key = path(namespace);
    at++;
    return key;
  }

  /** Reads a path that runs to the end of the bytes or to an end mark. */
  public Key path(String namespace) {
    Key key = element(namespace, null, kind());
    while (at < bytes.length && peek() != OrderedWriter.END) {
      key = element(namespace, key, kind());
    }
    return key;
  }

  /** Reads the id or name of a path element whose kind has been passed, and returns its key. */
  public Key element(String namespace, @Nullable Key parent, String kind) {
    if (peek() == OrderedWriter.NAME) {
      at++;
      return parent == null
          ? Key.of(kind, string()).inNamespace(namespace)
          : parent.child(kind, string());
    }
    return parent == null
        ? Key.of(kind, integer()).inNamespace(namespace)
        : parent.child(kind, integer());
  }

  /** Passes over the id or name of a path element whose kind has been passed. */
  public void skipElement() {
    if (peek() == OrderedWriter.NAME) {
      skipString();
    } else {
      int length = next() - OrderedWriter.INTEGER_ZERO;
      at += length < 0 ? -1 - length : length;
    }
  }

  /** Scans read the same few kinds in every row, so this avoids making a string for each. */
  private String kind() {
    int start = at;
    int hash = 0;
    for (int b = next(); b != OrderedWriter.END; b = next()) {
      hash = 31 * hash + b;
    }
    int slot = hash & RECENT_KINDS.length - 1;
    String kind = RECENT_KINDS[slot];
    if (kind == null || !isPlainText(kind, start, at - 1)) {
      at = start;
      kind = string().intern();
      RECENT_KINDS[slot] = kind;
    }
    return kind;
  }

  private boolean isPlainText(String text, int start, int end) {
    if (text.length() != end - start) {
      return false;
    }
    for (int i = start; i < end; i++) {
      byte b = (byte) (bytes[i] ^ mask);
      if (b <= OrderedWriter.ESCAPE || b != text.charAt(i - start)) {
        return false;
      }
    }
    return true;
  }

  /** Tells whether {@link #value} gives back exactly this value, once told if it is a Double. */
  static boolean isRecoverable(@Nullable Object value) {
    return switch (ValueType.of(value)) {
      case LONG -> value instanceof Long whole && Values.fitsDouble(whole);
      case DOUBLE -> !Double.valueOf(-0.0).equals(value);
      case DECIMAL, BLOB, OFFSET_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME, LIST -> false;
      default -> true;
    };
  }

  /** Reads a value that {@link #isRecoverable}. */
  @Nullable Object value(boolean descending, boolean isDouble) {
    mask = descending ? 0xFF : 0;
    ValueType type = TYPE_BY_TAG[next()];
    Object value =
        switch (type) {
          case NULL -> null;
          case BOOLEAN -> next() != 0;
          case LONG -> number(isDouble);
          case STRING -> string();
          case KEY -> key();
          case UUID -> new UUID(fixed(0, 8), fixed(0, 8));
          case LOCAL_DATE -> LocalDate.ofEpochDay(integer());
          case LOCAL_TIME -> LocalTime.ofNanoOfDay(integer());
          case LOCAL_DATE_TIME ->
              LocalDateTime.ofEpochSecond(integer(), (int) integer(), ZoneOffset.UTC);
          case INSTANT -> Instant.ofEpochSecond(integer(), integer());
          case DURATION -> Duration.ofSeconds(integer(), integer());
          default -> throw new IllegalStateException("An index does not keep " + type + " values");
        };
    mask = 0;
    return value;
  }

  private Object number(boolean isDouble) {
    double number = OrderedNumbers.readDouble(fixed(0, 8));
    at++;
    if (isDouble) {
      return number;
    }
    return (long) number;
  }

  /** Passes over any value. */
  void skipValue(boolean descending) {
    mask = descending ? 0xFF : 0;
    switch (TYPE_BY_TAG[next()]) {
      case NULL -> {}
      case BOOLEAN -> at++;
      case LONG -> skipNumber();
      case STRING, BLOB -> skipString();
      case KEY -> key();
      case UUID -> at += 16;
      case LOCAL_DATE, LOCAL_TIME, OFFSET_TIME -> integer();
      default -> {
        integer();
        integer();
      }
    }
    mask = 0;
  }

  private void skipNumber() {
    boolean negative = peek() < 0x80;
    at += 8;
    if (next() != OrderedNumbers.EXACT) {
      mask ^= negative ? 0xFF : 0;
      integer();
      skipString();
    }
  }

  private void skipString() {
    while (peek() != OrderedWriter.END) {
      at++;
    }
    at++;
  }

  private long fixed(long high, int length) {
    long value = high;
    for (int i = 0; i < length; i++) {
      value = value << 8 | next();
    }
    return value;
  }

  private int peek() {
    return (bytes[at] ^ mask) & 0xFF;
  }

  private int next() {
    return (bytes[at++] ^ mask) & 0xFF;
  }
}

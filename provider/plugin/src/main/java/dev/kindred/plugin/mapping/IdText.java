package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import dev.kindred.plugin.mapping.value.ValueConverter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text that a key's name holds for the parts of an id, such as {@code 7,Smith\, Ann}. */
final class IdText {
  private static final int PLAIN_ZEROS = 40;
  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.ofEntries(
          Map.entry(String.class, text -> text),
          Map.entry(Number.class, BigDecimal::new),
          Map.entry(Boolean.class, Boolean::valueOf),
          Map.entry(UUID.class, UUID::fromString),
          Map.entry(Key.class, Key::parse),
          Map.entry(Instant.class, Instant::parse),
          Map.entry(LocalDate.class, LocalDate::parse),
          Map.entry(LocalTime.class, LocalTime::parse),
          Map.entry(LocalDateTime.class, LocalDateTime::parse),
          Map.entry(OffsetDateTime.class, OffsetDateTime::parse),
          Map.entry(OffsetTime.class, OffsetTime::parse),
          Map.entry(ZonedDateTime.class, ZonedDateTime::parse),
          Map.entry(Duration.class, Duration::parse),
          Map.entry(Blob.class, text -> Blob.of(HexFormat.of().parseHex(text))),
          // An enum is stored as a number or a name.
          Map.entry(
              Object.class,
              text -> text.matches("0|-?[1-9]\\d{0,17}") ? Long.valueOf(text) : text));

  private IdText() {}

  /**
   * Prints a stored value. Numbers that are equal in value print alike, as they are one id in SQL.
   */
  static String print(Object stored) {
    if (stored instanceof Number number && !(stored instanceof Long)) {
      BigDecimal value = new BigDecimal(number.toString()).stripTrailingZeros();
      return (value.scale() < 0 && value.scale() > -PLAIN_ZEROS ? value.setScale(0) : value)
          .toString();
    }
    return stored instanceof Blob blob
        ? HexFormat.of().formatHex(blob.toByteArray())
        : stored.toString();
  }

  /** Returns the Java value that a text stands for. */
  static @Nullable Object parse(String text, ValueConverter converter) {
    return converter.fromStored(requireNonNull(PARSERS.get(converter.storedType())).apply(text));
  }

  static String join(List<String> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : parts.stream()
            .map(part -> part.replace("\\", "\\\\").replace(",", "\\,"))
            .collect(Collectors.joining(","));
  }

  static List<String> split(String name) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) == ',') {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(name.charAt(name.charAt(i) == '\\' && i + 1 < name.length() ? ++i : i));
      }
    }
    parts.add(part.toString());
    return parts;
  }
}

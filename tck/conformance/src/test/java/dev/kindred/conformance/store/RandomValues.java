package dev.kindred.conformance.store;

import dev.kindred.Key;
import dev.kindred.datastore.Blob;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Seeded keys and values, dense in the edge cases of each type and in near ties. */
final class RandomValues {
  private static final char[] CHARS = {
    0, 1, 2, 'a', 'b', '"', '\\', '/', 0x7F, 0x80, 'é', 0x7FF, 0x800, 0xD83D, 0xDE00, 0xE000, 0xFFFF
  };
  private static final long[] LONGS = {
    0, 1, 2, 255, 256, 65_536, 1L << 53, (1L << 53) + 1, 1L << 60, Long.MAX_VALUE
  };
  private static final double[] DOUBLES = {
    0,
    0.1,
    0.5,
    1,
    2,
    0x1p53,
    0x1p60,
    0x1p63,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };
  private static final String[] DECIMALS = {
    "0",
    "0.00",
    "0.1",
    "0.10",
    "0.5",
    "1.0",
    "2",
    "9007199254740993",
    "9007199254740993.5",
    "0.1000000000000000000001",
    "1E+400",
    "11E+399",
    "1E-400",
    "1E+999999999",
    "9223372036854775807"
  };

  private final Random random;

  RandomValues(Random random) {
    this.random = random;
  }

  Object value() {
    if (random.nextInt(6) > 0) {
      return single();
    }
    List<Object> list = new ArrayList<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      list.add(single());
    }
    return list;
  }

  Object single() {
    return switch (random.nextInt(22)) {
      case 0 -> null;
      case 1 -> random.nextBoolean();
      case 2, 3, 4 -> number();
      case 5, 6 -> DOUBLES[random.nextInt(DOUBLES.length)] * (random.nextBoolean() ? 1 : -1);
      case 7, 8 ->
          new BigDecimal(
              (random.nextBoolean() ? "" : "-") + DECIMALS[random.nextInt(DECIMALS.length)]);
      case 9, 10 -> string();
      case 11 -> Blob.of(string().getBytes(StandardCharsets.UTF_16BE));
      case 12 -> key();
      case 13 -> new UUID(number(), number());
      case 14 -> dateTime().toLocalDate();
      case 15 -> dateTime().toLocalTime();
      case 16 -> dateTime();
      case 17 -> dateTime().toLocalTime().atOffset(offset());
      case 18 -> oneOf(Instant.MIN, Instant.MAX, dateTime().toInstant(offset()));
      case 19 -> dateTime().atOffset(offset());
      case 20 ->
          oneOf(
              dateTime().atZone(offset()),
              LocalDateTime.of(2026, 10, 25, 2, 30)
                  .atZone(ZoneId.of("Europe/Paris"))
                  .withLaterOffsetAtOverlap());
      default -> Duration.ofSeconds(number(), random.nextInt(2));
    };
  }

  Key key() {
    Key key = null;
    for (int depth = random.nextInt(3); depth >= 0; depth--) {
      String kind = oneOf("A", "AB", "B", string() + "A");
      key =
          (random.nextBoolean() ? Key.of(kind, number()) : Key.of(kind, string())).withParent(key);
    }
    return key.inNamespace(oneOf("", "", string()));
  }

  String string() {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(4); left > 0; left--) {
      text.append(CHARS[random.nextInt(CHARS.length)]);
    }
    return text.toString();
  }

  private long number() {
    long number =
        random.nextInt(8) == 0
            ? random.nextLong() >>> random.nextInt(64)
            : LONGS[random.nextInt(LONGS.length)];
    return oneOf(number, -number, ~number);
  }

  private LocalDateTime dateTime() {
    return oneOf(
        LocalDateTime.MIN,
        LocalDateTime.MAX,
        LocalDateTime.of(1970, 1, 1, 0, 0)
            .plusHours(random.nextInt(5) - 2)
            .plusNanos(random.nextInt(2)));
  }

  private ZoneOffset offset() {
    return ZoneOffset.ofHours(oneOf(-18, -1, 0, 1, 18));
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

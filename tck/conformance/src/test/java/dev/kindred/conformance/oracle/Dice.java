package dev.kindred.conformance.oracle;

import dev.kindred.conformance.oracle.Company.Grade;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices, and values from ranges small enough that they often meet. */
final class Dice {
  static final List<String> WORDS =
      List.of("ann", "Ann", "bob", "an", "a_b", "100%", "it's", " pad ", "", "zoe");

  private final Random random;

  Dice(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T of(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  @SafeVarargs
  final <T> T either(Supplier<? extends T>... choices) {
    return choices[below(choices.length)].get();
  }

  <T> T orNull(T value) {
    return oneIn(5) ? null : value;
  }

  /** Fractions are quarters, which binary and decimal numbers hold alike. */
  <T> T value(Class<T> type) {
    Map<Class<?>, Supplier<Object>> values =
        Map.of(
            String.class, () -> of(WORDS),
            Integer.class, () -> below(12) - 2,
            Long.class, () -> (long) below(20),
            Double.class, () -> (below(24) - 4) / 4.0,
            BigDecimal.class, () -> BigDecimal.valueOf((below(24) - 4) * 25L, 2),
            Boolean.class, () -> oneIn(2),
            LocalDate.class, () -> LocalDate.of(2019, 11, 20).plusDays(17L * below(10)),
            Grade.class, () -> of(List.of(Grade.values())));
    return type.cast(values.get(type).get());
  }

  <T> T valueOrNull(Class<T> type) {
    return orNull(value(type));
  }
}

package dev.kindred.conformance.query;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Index;
import dev.kindred.datastore.query.Filter;
import dev.kindred.datastore.query.Query;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Seeded entities and native queries over so few values that most queries have results. */
final class RandomQueries {
  private static final String LONG_TEXT = "x".repeat(2_000);
  private static final Object[] VALUES = {
    null,
    1L,
    1.0,
    new BigDecimal("1.00"),
    2L,
    2L,
    2.5,
    new BigDecimal("2.5"),
    3L,
    3L,
    -0.0,
    0L,
    Double.NaN,
    "",
    "a",
    "ab",
    "b",
    "\uFFFF",
    "\uD83D",
    LONG_TEXT,
    LONG_TEXT + "y",
    true,
    Instant.EPOCH,
    Instant.EPOCH.atOffset(ZoneOffset.ofHours(2)),
    Key.of("Group", 1)
  };

  private final Random random;

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private Key ancestor() {
    Key group = Key.of("Group", random.nextInt(2));
    return oneIn(3) ? group.child("Item", random.nextInt(3)) : group;
  }

  Key key() {
    Key key =
        oneIn(5)
            ? Key.of("Item", "n" + random.nextInt(5))
            : Key.of(oneIn(9) ? "Other" : "Item", random.nextInt(20));
    return oneIn(3) ? key : key.withParent(ancestor());
  }

  Entity entity() {
    Entity.Builder entity = Entity.builder(key());
    for (String property : List.of("a", "b", "c")) {
      if (!oneIn(8)) {
        entity.set(property, oneIn(4) ? values(4) : value());
      }
    }
    return entity.build();
  }

  private Object value() {
    return oneIn(2) ? (Object) (long) random.nextInt(4) : VALUES[random.nextInt(VALUES.length)];
  }

  private List<Object> values(int below) {
    return Stream.generate(this::value).limit(random.nextInt(below)).toList();
  }

  private String property() {
    return List.of("a", "b", "c").get(random.nextInt(3));
  }

  Index index() {
    List<String> properties = new ArrayList<>(List.of("a", "b", "c"));
    Collections.shuffle(properties, random);
    return new Index(
        "Item",
        oneIn(4),
        properties.stream()
            .limit(1 + random.nextInt(3))
            .map(name -> new Index.Column(name, oneIn(3)))
            .toList());
  }

  Query query() {
    Query query = oneIn(15) ? Query.anyKind() : Query.kind("Item");
    query = oneIn(5) ? query.ancestor(ancestor()) : query;
    for (int left = random.nextInt(4); left > 0; left--) {
      query = query.filter(filter(2));
    }
    for (int left = random.nextInt(3); left > 0; left--) {
      String property = oneIn(6) ? Filter.KEY : property();
      query = oneIn(2) ? query.orderBy(property) : query.orderByDescending(property);
    }
    query = oneIn(4) ? query.keysOnly() : oneIn(4) ? query.project(property(), property()) : query;
    query = oneIn(4) ? query.offset(random.nextInt(4)) : query;
    return oneIn(3) ? query.limit(random.nextInt(6)) : query;
  }

  private Filter filter(int depth) {
    if (depth > 0 && oneIn(5)) {
      return Filter.or(
          filter(depth - 1), oneIn(2) ? filter(0) : Filter.and(filter(depth - 1), filter(0)));
    }
    boolean onKey = oneIn(10);
    String property = onKey ? Filter.KEY : property();
    Object value = onKey ? key() : value();
    Object bound = value == null ? 2 : value;
    return switch (random.nextInt(12)) {
      case 0, 1, 2, 3 -> Filter.eq(property, value);
      case 4 -> Filter.ne(property, value);
      case 5 -> Filter.lt(property, bound);
      case 6 -> Filter.le(property, bound);
      case 7 -> Filter.gt(property, bound);
      case 8 -> Filter.ge(property, bound);
      case 9 ->
          Filter.startsWith(
              property(), List.of("", "a", "\uFFFF", LONG_TEXT).get(random.nextInt(4)));
      default -> Filter.in(property, onKey ? List.of(key(), key(), key()) : inValues());
    };
  }

  /** Some lists are longer than the number of scans that a union merges. */
  private List<Object> inValues() {
    List<Object> values = new ArrayList<>(values(5));
    if (oneIn(6)) {
      LongStream.range(2, 80).forEach(values::add);
    }
    return values;
  }
}

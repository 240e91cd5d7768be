package dev.kindred.conformance.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.Key;
import dev.kindred.datastore.Values;
import dev.kindred.datastore.rows.OrderedReader;
import dev.kindred.datastore.rows.OrderedWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Encoded keys and values sort as the keys and values do. */
class EncodingOrderTest {
  @Property(seed = "1", tries = 300)
  void valuesSortAsTheirBytesInBothDirections(@ForAll long seed) {
    List<Object> values =
        Stream.generate(new RandomValues(new Random(seed))::single).limit(40).toList();
    for (boolean descending : new boolean[] {false, true}) {
      assertSameOrder(
          values,
          (a, b) -> descending ? Values.compare(b, a) : Values.compare(a, b),
          value -> new OrderedWriter().value(value, descending).toBytes());
    }
  }

  @Property(seed = "2", tries = 300)
  void keysSortAsTheirBytes(@ForAll long seed) {
    List<Key> keys =
        Stream.generate(new RandomValues(new Random(seed))::key)
            .limit(20)
            .flatMap(key -> Stream.of(key, key.root()))
            .toList();
    assertSameOrder(keys, Key::compareTo, key -> new OrderedWriter().key(key).toBytes());
  }

  @Property(seed = "3")
  void numbersOfAnyTypeSortByValue(
      @ForAll long whole, @ForAll double real, @ForAll BigDecimal decimal) {
    List<Object> numbers =
        List.of(
            whole,
            real,
            decimal,
            (double) whole,
            BigDecimal.valueOf(real),
            decimal.doubleValue(),
            decimal.longValue());
    assertSameOrder(
        numbers,
        Comparator.comparing(
            number ->
                number instanceof Double d ? new BigDecimal(d) : new BigDecimal(number.toString())),
        number -> new OrderedWriter().value(number, false).toBytes());
  }

  @Property(seed = "4")
  void keysComeBackFromTheirBytesAndTheirText(@ForAll long seed) {
    Key key = new RandomValues(new Random(seed)).key();
    assertThat(new OrderedReader(new OrderedWriter().key(key).toBytes(), 0).key()).isEqualTo(key);
    assertThat(Key.parse(key.toString())).isEqualTo(key).hasSameHashCodeAs(key);
  }

  private static <T> void assertSameOrder(
      List<T> values, Comparator<T> order, Function<T, byte[]> encode) {
    List<byte[]> encoded = values.stream().map(encode).toList();
    for (int i = 0; i < values.size(); i++) {
      for (int j = 0; j < values.size(); j++) {
        assertThat(Integer.signum(Arrays.compareUnsigned(encoded.get(i), encoded.get(j))))
            .withFailMessage("%s and %s sort differently as bytes", values.get(i), values.get(j))
            .isEqualTo(Integer.signum(order.compare(values.get(i), values.get(j))));
      }
    }
  }
}

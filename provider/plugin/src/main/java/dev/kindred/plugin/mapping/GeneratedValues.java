package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.Key;
import dev.kindred.datastore.store.Store;
import dev.kindred.plugin.description.Sequence;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives values to the fields that ask for generated ones, whatever strategy they name. */
final class GeneratedValues {
  private static final Map<Class<?>, Long> LARGEST =
      Map.of(
          Long.class,
          Long.MAX_VALUE,
          Integer.class,
          (long) Integer.MAX_VALUE,
          Short.class,
          (long) Short.MAX_VALUE,
          Byte.class,
          (long) Byte.MAX_VALUE,
          BigInteger.class,
          Long.MAX_VALUE);

  private GeneratedValues() {}

  static boolean isWhole(Class<?> type) {
    return LARGEST.containsKey(ScalarTypes.boxed(type));
  }

  static long largest(Class<?> type) {
    return LARGEST.getOrDefault(ScalarTypes.boxed(type), Long.MAX_VALUE);
  }

  /** Returns the fields among some that are generated, after checking their types. */
  static List<FieldMapping> among(List<FieldMapping> fields) {
    List<FieldMapping> generated =
        fields.stream()
            .flatMap(FieldMapping::tree)
            .filter(field -> field.description.generated() && !field.repeated())
            .toList();
    for (FieldMapping field : generated) {
      Class<?> type = field.type();
      if (!isWhole(type)
          && !Set.of(BigDecimal.class, String.class, UUID.class).contains(type)
          && !(type == Key.class && field instanceof IdField)) {
        throw new MappingException(
            field.toString(),
            "is a generated " + type.getSimpleName(),
            "Use a number, a String or a UUID");
      }
    }
    return generated;
  }

  /** Tells whether a field still waits for its value. A primitive does so at 0. */
  static boolean isUnset(FieldMapping field, Object instance) {
    Object value = field.get(instance);
    return value == null || value.equals(field.emptyValue());
  }

  /** Returns a new value for a field. A string is a random UUID, unless it names a sequence. */
  static Object next(FieldMapping field, Store store, String allocator) {
    Class<?> type = field.type();
    Sequence sequence = field.description.sequence();
    if (type == UUID.class || type == String.class && sequence == null) {
      return type == UUID.class ? UUID.randomUUID() : UUID.randomUUID().toString();
    }
    long number = nextNumber(sequence, store, allocator, largest(type));
    return type == String.class
        ? Long.toString(number)
        : requireNonNull(requireNonNull(ScalarTypes.of(type)).fromStored(number));
  }

  /**
   * Returns a number that an allocator, which for an id is the kind's, has not reached. A named
   * sequence moves past it too, so it never repeats an id that was set or imported.
   */
  static long nextNumber(@Nullable Sequence sequence, Store store, String allocator, long largest) {
    long unused = store.nextId(allocator, largest);
    if (sequence == null) {
      return unused;
    }
    store.skipIds(sequence.allocator(), Math.max(unused, sequence.first()) - 1);
    long number = store.nextId(sequence.allocator(), largest);
    store.skipIds(allocator, number);
    return number;
  }
}

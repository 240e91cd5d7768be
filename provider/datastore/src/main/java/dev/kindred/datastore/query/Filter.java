package dev.kindred.datastore.query;

import dev.kindred.Key;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A condition on an entity's properties or key. A missing property and an empty list count as null.
 *
 * <p>A list meets an equality if any of its values does, so {@code [1, 9]} matches {@code v = 1 and
 * v = 9}. The inequalities on one property within one {@link #and} must be met by a single value,
 * so {@code [1, 9]} fails {@code v > 2 and v < 8}. A range only matches values of its own type, all
 * numbers being one type, and never null.
 */
public sealed interface Filter {
  /** The name by which filters and orders refer to an entity's key. */
  String KEY = "__key__";

  /** The deepest that {@link #and} and {@link #or} may nest in a query. */
  int MAX_DEPTH = 200;

  /** How a property is compared with a value. */
  enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS_THAN,
    AT_MOST,
    GREATER_THAN,
    AT_LEAST,
    STARTS_WITH,
    IN,
    UNDER
  }

  /**
   * Compares a property, or the {@link #KEY}, with a value.
   *
   * @param value a list for {@link Operator#IN}, and otherwise a single value
   */
  record Compare(String property, Operator operator, @Nullable Object value) implements Filter {
    /** Converts the value to its stored form, and checks that it suits the operator. */
    public Compare {
      value = Values.normalize(value);
      String expected = unmetExpectation(property, operator, value);
      if (expected != null) {
        throw new IllegalArgumentException(
            "The %s filter on %s needs %s, not %s"
                .formatted(operator, property, expected, ValueType.of(value)));
      }
    }

    private static @Nullable String unmetExpectation(
        String property, Operator operator, @Nullable Object value) {
      if (operator == Operator.IN != value instanceof List) {
        return operator == Operator.IN ? "a list" : "a single value; use in() for several";
      } else if (property.equals(KEY)) {
        List<?> keys = value instanceof List<?> list ? list : Collections.singletonList(value);
        if (operator == Operator.STARTS_WITH) {
          return "a string property; use Query.ancestor() for the start of a key";
        }
        return keys.stream().allMatch(Key.class::isInstance) ? null : "keys";
      }
      return switch (operator) {
        case EQUAL, NOT_EQUAL, IN -> null;
        case STARTS_WITH -> value instanceof String ? null : "a string";
        case UNDER -> "the key as its property";
        default -> value != null ? null : "a value";
      };
    }
  }

  /** Matches when all of its parts do. */
  record And(List<Filter> parts) implements Filter {
    /** Copies the parts, taking in those of any nested {@code And}. */
    public And {
      parts = flatten(parts, part -> part instanceof And and ? and.parts : List.of(part));
    }
  }

  /** Matches when any of its parts does. */
  record Or(List<Filter> parts) implements Filter {
    /** Copies the parts, taking in those of any nested {@code Or}. */
    public Or {
      parts = flatten(parts, part -> part instanceof Or or ? or.parts : List.of(part));
    }
  }

  private static List<Filter> flatten(List<Filter> parts, Function<Filter, List<Filter>> open) {
    List<Filter> flat = new ArrayList<>(parts.size());
    parts.forEach(part -> flat.addAll(open.apply(part)));
    return Collections.unmodifiableList(flat);
  }

  /** Matches a value, which may be null. */
  static Filter eq(String property, @Nullable Object value) {
    return new Compare(property, Operator.EQUAL, value);
  }

  /** Matches any other value, null included. */
  static Filter ne(String property, @Nullable Object value) {
    return new Compare(property, Operator.NOT_EQUAL, value);
  }

  /** Matches lesser values. */
  static Filter lt(String property, Object value) {
    return new Compare(property, Operator.LESS_THAN, value);
  }

  /** Matches lesser and equal values. */
  static Filter le(String property, Object value) {
    return new Compare(property, Operator.AT_MOST, value);
  }

  /** Matches greater values. */
  static Filter gt(String property, Object value) {
    return new Compare(property, Operator.GREATER_THAN, value);
  }

  /** Matches greater and equal values. */
  static Filter ge(String property, Object value) {
    return new Compare(property, Operator.AT_LEAST, value);
  }

  /** Matches the strings that start with a prefix. This counts as a range. */
  static Filter startsWith(String property, String prefix) {
    return new Compare(property, Operator.STARTS_WITH, prefix);
  }

  /** Matches the entity with a key, and those below it. */
  static Filter under(Key ancestor) {
    return new Compare(KEY, Operator.UNDER, ancestor);
  }

  /** Matches any of some values. */
  static Filter in(String property, Collection<? extends @Nullable Object> values) {
    return new Compare(property, Operator.IN, new ArrayList<>(values));
  }

  /** Matches when all of the filters do, and always if there are none. */
  static Filter and(Filter... filters) {
    return new And(List.of(filters));
  }

  /** Matches when any of the filters does, and never if there are none. */
  static Filter or(Filter... filters) {
    return new Or(List.of(filters));
  }
}

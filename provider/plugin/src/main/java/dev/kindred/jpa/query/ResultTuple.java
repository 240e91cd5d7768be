package dev.kindred.jpa.query;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.result.Constructors;
import jakarta.persistence.Tuple;
import jakarta.persistence.TupleElement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One result of a query that asks for tuples. */
final class ResultTuple implements Tuple {
  private final List<TupleElement<?>> elements;
  private final List<@Nullable String> names;
  private final @Nullable Object[] values;

  /** An item of a JPQL query. Each is its own, even beside another of its type without an alias. */
  static final class Element<X> implements TupleElement<X> {
    private final Class<X> type;
    private final @Nullable String alias;

    Element(Class<X> type, @Nullable String alias) {
      this.type = type;
      this.alias = alias;
    }

    @Override
    public Class<X> getJavaType() {
      return type;
    }

    @Override
    public @Nullable String getAlias() {
      return alias;
    }
  }

  /** Takes an alias, or null, and a value for each element, and keeps their array. */
  ResultTuple(
      List<TupleElement<?>> elements, List<@Nullable String> names, @Nullable Object[] values) {
    this.elements = elements;
    this.names = names;
    this.values = values;
  }

  @Override
  @SuppressWarnings("unchecked") // An element has the type of its values.
  public <X> @Nullable X get(TupleElement<X> element) {
    int position = element == null ? -1 : elements.indexOf(element);
    if (position < 0) {
      throw new IllegalArgumentException("The query does not select " + element + ".");
    }
    return (X) values[position];
  }

  @Override
  public <X> @Nullable X get(String alias, Class<X> type) {
    return as(get(alias), type);
  }

  @Override
  public @Nullable Object get(String alias) {
    List<String> aliases = names.stream().map(name -> requireNonNullElse(name, "")).toList();
    int position = alias == null ? -1 : aliases.indexOf(alias);
    for (int i = 0; position < 0 && i < aliases.size(); i++) {
      position = aliases.get(i).equalsIgnoreCase(alias) ? i : -1;
    }
    if (position < 0 || alias.isEmpty()) {
      throw InvalidQueryException.unknown("result", String.valueOf(alias), aliases);
    }
    return values[position];
  }

  @Override
  public <X> @Nullable X get(int position, Class<X> type) {
    return as(get(position), type);
  }

  @Override
  public @Nullable Object get(int position) {
    if (position < 0 || position >= values.length) {
      throw new IllegalArgumentException(
          "The tuple has " + values.length + " values, and none at " + position + ".");
    }
    return values[position];
  }

  @Override
  public @Nullable Object[] toArray() {
    return values.clone();
  }

  @Override
  public List<TupleElement<?>> getElements() {
    return elements;
  }

  @SuppressWarnings("unchecked") // A primitive type's class is that of its box.
  private static <X> @Nullable X as(@Nullable Object value, Class<X> type) {
    if (value != null && !Constructors.boxed(type).isInstance(value)) {
      throw new IllegalArgumentException(
          "The value is a " + value.getClass().getName() + ", not a " + type.getName() + ".");
    }
    return (X) value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ResultTuple that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}

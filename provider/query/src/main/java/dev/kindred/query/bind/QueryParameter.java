package dev.kindred.query.bind;

import dev.kindred.query.result.Constructors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A parameter of a query, with what the places where it is used ask of its value. */
public final class QueryParameter {
  private final int index;
  private final String label;
  private final List<UnaryOperator<@Nullable Object>> conversions = new ArrayList<>();
  private Class<?> type;

  QueryParameter(int index, String label, Class<?> declared) {
    this.type = Constructors.boxed(declared);
    this.index = index;
    this.label = label;
  }

  /** Returns the place of this parameter's value in the array that a run is given. */
  public int index() {
    return index;
  }

  /** Returns the class of what it is compared with, or Object. */
  public Class<?> type() {
    return type;
  }

  /**
   * Checks a value against every use.
   *
   * @throws IllegalArgumentException if it does not suit one
   */
  public void check(@Nullable Object value) {
    for (UnaryOperator<@Nullable Object> conversion : conversions) {
      convert(conversion, value);
    }
  }

  /** Records a use, and returns how a run gets the converted value. */
  Input use(Class<?> expected, UnaryOperator<@Nullable Object> conversion) {
    type = type == Object.class ? expected : type;
    conversions.add(conversion);
    return values -> convert(conversion, values[index]);
  }

  private @Nullable Object convert(
      UnaryOperator<@Nullable Object> conversion, @Nullable Object value) {
    try {
      return conversion.apply(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Parameter " + label + ": " + e.getMessage(), e);
    }
  }

  /** Returns the parameter as the query writes it, such as {@code :name} or {@code ?1}. */
  @Override
  public String toString() {
    return label;
  }
}

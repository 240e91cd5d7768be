package dev.kindred.query.model;

import dev.kindred.datastore.Values;
import org.jspecify.annotations.Nullable;

/** A Java type, and how its values are stored. */
public interface DataType {
  /** The type of values that nothing in a query gives a type. */
  DataType ANY = new Unmapped(Object.class);

  /** Returns the Java class, boxed if it is primitive. */
  Class<?> javaClass();

  /** Converts an instance of {@link #javaClass} to its stored form. */
  @Nullable Object toStored(Object value);

  /** Converts a stored value to an instance of {@link #javaClass}. */
  @Nullable Object fromStored(@Nullable Object stored);

  /** Tells whether the application decides the stored form, which may be of any type. */
  default boolean isConverted() {
    return false;
  }

  /** Tells whether a value is of the type that the application's converter gives. */
  default boolean isConverterResult(Object value) {
    return false;
  }

  /** A type that no mapping converts. */
  record Unmapped(Class<?> javaClass) implements DataType {
    @Override
    public @Nullable Object toStored(Object value) {
      return Values.normalize(value);
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      return stored;
    }
  }
}

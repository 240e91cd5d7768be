package dev.kindred.query.model;

import dev.kindred.datastore.Values;
import org.jspecify.annotations.Nullable;

/** A Java type, and how its values are stored. */
public interface DataType {
  /** The type of values that are in their stored form already. */
  DataType STORED = new Unmapped(Object.class);

  /** The type of a count. */
  DataType LONG = new Unmapped(Long.class);

  /** Returns the Java class, boxed if it is primitive. */
  Class<?> javaClass();

  /** Converts an instance of {@link #javaClass} to its stored form. */
  @Nullable Object toStored(Object value);

  /** Converts a stored value to an instance of {@link #javaClass}. */
  @Nullable Object fromStored(@Nullable Object stored);

  /** Tells whether a stored number has the value of the Java number, as it has by default. */
  boolean keepsNumbers();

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

    @Override
    public boolean keepsNumbers() {
      return true;
    }
  }
}

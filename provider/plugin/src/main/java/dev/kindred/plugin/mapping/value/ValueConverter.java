package dev.kindred.plugin.mapping.value;

import org.jspecify.annotations.Nullable;

/** Converts between the values of one Java type and stored values. */
public interface ValueConverter {
  /** Returns the Java type, boxed if it is primitive. */
  Class<?> javaType();

  /** Returns the stored form of a Java value, which shares no mutable state with it. */
  @Nullable Object toStored(@Nullable Object value);

  /**
   * Returns a new Java value for a stored one.
   *
   * @throws RuntimeException if the Java type cannot hold the stored value exactly
   */
  @Nullable Object fromStored(@Nullable Object stored);

  /** Tells whether a Java value can change without the field being assigned. */
  boolean mutable();

  /** Returns the class of the stored values: Number for any numbers, and Object for an enum's. */
  Class<?> storedType();
}

package dev.kindred.datastore;

import dev.kindred.Key;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable key with named values, each of a {@link ValueType}. Entities are equal when their
 * keys and properties are, in any order; a null property differs from a missing one.
 */
public final class Entity {
  /**
   * Reads as the number or name that ends the key, so that an index can order ids across parents.
   */
  public static final String ID_PROPERTY = "__id__";

  private final Key key;
  private final PropertyNames names;
  private final @Nullable Object[] values;

  private Entity(Key key, PropertyNames names, @Nullable Object[] values) {
    this.key = Objects.requireNonNull(key, "key");
    this.names = names;
    this.values = values;
  }

  /** Starts an entity with no properties. */
  public static Builder builder(Key key) {
    return new Builder(key);
  }

  /**
   * Returns an entity with one value per name, converted as {@link Values#normalize} does. The
   * entity takes over the array, so the caller must not change it afterwards.
   */
  public static Entity of(Key key, PropertyNames names, @Nullable Object[] values) {
    if (values.length != names.size()) {
      throw new IllegalArgumentException(key + " has " + values.length + " values for " + names);
    }
    if (values.getClass() != Object[].class) {
      return of(key, names, Arrays.copyOf(values, values.length, Object[].class));
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = normalize(key, names.get(i), values[i]);
    }
    return new Entity(key, names, values);
  }

  private static @Nullable Object normalize(Key key, String name, @Nullable Object value) {
    try {
      return Values.normalize(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Property " + name + " of " + key + ": " + e.getMessage(), e);
    }
  }

  /** Returns the key. */
  public Key key() {
    return key;
  }

  /** Returns the names of the properties, in the order of {@link #valueAt}. */
  public PropertyNames names() {
    return names;
  }

  /** Returns the value at a position of {@link #names}. */
  public @Nullable Object valueAt(int position) {
    return values[position];
  }

  /** Returns a property's value, or null if it is null or missing. */
  public @Nullable Object get(String name) {
    int position = names.indexOf(name);
    if (position >= 0) {
      return values[position];
    }
    return name.equals(ID_PROPERTY) ? key.hasName() ? key.name() : (Object) key.id() : null;
  }

  /**
   * Returns a property that must hold a value of the given stored type, such as {@code Long.class}.
   *
   * @throws IllegalArgumentException if it is missing, null or of another type
   */
  public <T> T require(String name, Class<T> type) {
    Object value = get(name);
    if (value == null || !type.isInstance(value)) {
      throw new IllegalArgumentException(
          "Property "
              + name
              + " of "
              + key
              + " is "
              + ValueType.of(value)
              + ", not a "
              + type.getSimpleName());
    }
    return type.cast(value);
  }

  /** Tells whether the property is present, even as null. */
  public boolean has(String name) {
    return names.indexOf(name) >= 0;
  }

  /** Returns the properties as an unmodifiable map, in order. */
  public Map<String, @Nullable Object> properties() {
    return Collections.unmodifiableMap(toBuilder().properties);
  }

  /** Returns the same properties under another key. */
  public Entity withKey(Key key) {
    return key.equals(this.key) ? this : new Entity(key, names, values);
  }

  /** Starts a changed copy. */
  public Builder toBuilder() {
    Builder builder = new Builder(key);
    for (int i = 0; i < values.length; i++) {
      builder.properties.put(names.get(i), values[i]);
    }
    return builder;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof Entity that)
        || !key.equals(that.key)
        || values.length != that.values.length) {
      return false;
    }
    for (int i = 0; i < values.length; i++) {
      int position = names == that.names ? i : that.names.indexOf(names.get(i));
      if (position < 0 || !Objects.equals(values[i], that.values[position])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = key.hashCode();
    for (int i = 0; i < values.length; i++) {
      hash += names.get(i).hashCode() ^ Objects.hashCode(values[i]);
    }
    return hash;
  }

  @Override
  public String toString() {
    return key + " " + properties();
  }

  /** Gathers the properties of an entity. */
  public static final class Builder {
    private final Key key;
    private final Map<String, @Nullable Object> properties = new LinkedHashMap<>();

    private Builder(Key key) {
      this.key = key;
    }

    /** Sets a property, converting the value as {@link Values#normalize} does. */
    public Builder set(String name, @Nullable Object value) {
      properties.put(name, normalize(key, name, value));
      return this;
    }

    /** Removes a property, if it is present. */
    public Builder remove(String name) {
      properties.remove(name);
      return this;
    }

    /** Returns the entity. */
    public Entity build() {
      return new Entity(key, PropertyNames.of(properties.keySet()), properties.values().toArray());
    }
  }
}

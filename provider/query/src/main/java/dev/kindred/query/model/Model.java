package dev.kindred.query.model;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The classes that queries can name, as they are mapped at one time. */
public interface Model {
  /** Returns the entity class with an entity name or a qualified class name, or null. */
  @Nullable EntityType entity(String name);

  /** Returns a class as an entity class, or null if it is none. */
  @Nullable EntityType entity(Class<?> type);

  /** Returns the entity names. */
  Collection<String> entityNames();

  /** Returns the type of a class's values where no field maps them, or null if it is not basic. */
  @Nullable DataType basic(Class<?> type);

  /** Returns the application's class with a binary name, or null. */
  @Nullable Class<?> load(String name);

  /**
   * Returns a field of an object that is passed to a query.
   *
   * @throws IllegalArgumentException if it has no such field
   */
  @Nullable Object read(Object holder, String field);

  /** Returns the class with a qualified name as Java source writes it, or null. */
  default @Nullable Class<?> classNamed(String name) {
    StringBuilder binary = new StringBuilder(name);
    Class<?> type = load(name);
    for (int dot = name.lastIndexOf('.');
        type == null && dot > 0;
        dot = name.lastIndexOf('.', dot - 1)) {
      binary.setCharAt(dot, '$');
      type = load(binary.toString());
    }
    return type;
  }
}

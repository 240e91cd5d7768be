package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the Java constants that a query names. */
public final class StaticFields {
  private StaticFields() {}

  /**
   * Returns an enum constant, or the value of a public static final field.
   *
   * @throws InvalidQueryException if the class has neither
   */
  public static @Nullable Object read(Class<?> holder, String name) {
    List<Field> constants =
        Stream.of(holder.getFields())
            .filter(
                field ->
                    Modifier.isStatic(field.getModifiers())
                        && Modifier.isFinal(field.getModifiers()))
            .toList();
    for (Field field : constants) {
      if (field.getName().equals(name) && field.trySetAccessible()) {
        try {
          return field.get(null);
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    throw InvalidQueryException.unknown(
        "constant of " + holder.getName(), name, constants.stream().map(Field::getName).toList());
  }
}

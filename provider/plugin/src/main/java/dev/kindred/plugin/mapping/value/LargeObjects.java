package dev.kindred.plugin.mapping.value;

import dev.kindred.datastore.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/**
 * The converters of JDBC's large objects and of boxed arrays, which are stored as bytes or text.
 */
final class LargeObjects {
  private LargeObjects() {}

  private interface Jdbc<F, T> extends Function<F, T> {
    T call(F from) throws SQLException;

    @Override
    default T apply(F from) {
      try {
        return call(from);
      } catch (SQLException e) {
        throw new IllegalArgumentException(e);
      }
    }
  }

  /** Returns the converter of a type, or null if it is none of these. */
  static @Nullable ValueConverter of(Class<?> type) {
    if (type == java.sql.Blob.class) {
      return of(
          java.sql.Blob.class,
          Blob.class,
          blob ->
              Blob.of(
                  blob.length() == 0
                      ? new byte[0]
                      : blob.getBytes(1, Math.toIntExact(blob.length()))),
          blob -> new SerialBlob(blob.toByteArray()));
    } else if (type == Clob.class) {
      return of(
          Clob.class,
          String.class,
          clob -> clob.length() == 0 ? "" : clob.getSubString(1, Math.toIntExact(clob.length())),
          text -> new SerialClob(text.toCharArray()));
    } else if (type == Character[].class) {
      return of(
          Character[].class,
          String.class,
          letters -> Stream.of(letters).map(Object::toString).collect(Collectors.joining()),
          text -> text.chars().mapToObj(letter -> (char) letter).toArray(Character[]::new));
    }
    return type == Byte[].class
        ? of(Byte[].class, Blob.class, LargeObjects::unboxed, LargeObjects::boxed)
        : null;
  }

  private static Blob unboxed(Byte[] boxed) {
    byte[] bytes = new byte[boxed.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = boxed[i];
    }
    return Blob.of(bytes);
  }

  private static Byte[] boxed(Blob blob) {
    byte[] bytes = blob.toByteArray();
    return IntStream.range(0, bytes.length).mapToObj(i -> bytes[i]).toArray(Byte[]::new);
  }

  private static <J, S> ValueConverter of(
      Class<J> type, Class<S> stored, Jdbc<J, S> writer, Jdbc<S, J> reader) {
    return new ScalarConverter<>(type, stored, writer, reader, true);
  }
}

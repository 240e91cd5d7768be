package dev.kindred.plugin.mapping.value;

import dev.kindred.datastore.Blob;
import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.GenericType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a value by Java serialization. A stream may name only the declared type and its
 * subclasses, what their fields declare, enums, and the JDK's values and collections. Writing
 * applies the same rule, so nothing is stored that could not be read.
 */
public record SerializedValues(Class<?> javaType, List<Class<?>> arguments, ClassLoader loader)
    implements ValueConverter {
  private static final int MAX_DEPTH = 500;
  private static final Pattern JDK_VALUES =
      Pattern.compile(
          "java\\.lang\\.(Object|String|StringBuilder|Number|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Enum)|java\\.net\\.URI"
              + "|java\\.(math|time|time\\.chrono|sql|util|util\\.concurrent|util\\.concurrent\\.(atomic|locks))\\.[\\w$]+|sun\\.util\\.calendar\\.ZoneInfo");

  @Override
  public Class<?> storedType() {
    return Blob.class;
  }

  @Override
  public @Nullable Object toStored(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Admission admission = new Admission();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) {
            admission.require(type);
          }

          @Override
          protected void annotateProxyClass(Class<?> type) {
            throw new IllegalArgumentException("a proxy cannot be stored");
          }
        }) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Object stored = Blob.of(bytes.toByteArray());
    // Only reading applies the limit of depth.
    fromStored(stored);
    return stored;
  }

  @Override
  public @Nullable Object fromStored(@Nullable Object stored) {
    if (stored == null) {
      return null;
    }
    byte[] bytes = ((Blob) stored).toByteArray();
    Admission admission = new Admission();
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return Class.forName(type.getName(), false, loader);
          }

          @Override
          protected Class<?> resolveProxyClass(String[] interfaces) throws InvalidClassException {
            throw new InvalidClassException("a proxy cannot be read");
          }
        }) {
      // Hash tables are sized for more entries than their stream has bytes, but not for many more.
      AtomicLong elementsLeft = new AtomicLong(8L * bytes.length);
      in.setObjectInputFilter(
          ObjectInputFilter.merge(
              seen -> {
                if (seen.depth() > MAX_DEPTH) {
                  throw new IllegalArgumentException(
                      "it is more than " + MAX_DEPTH + " objects deep");
                } else if (elementsLeft.addAndGet(-Math.max(0, seen.arrayLength())) < 0) {
                  throw new IllegalArgumentException("its arrays are larger than its bytes allow");
                } else if (seen.serialClass() != null) {
                  admission.require(seen.serialClass());
                }
                return ObjectInputFilter.Status.ALLOWED;
              },
              ObjectInputFilter.Config.getSerialFilter()));
      return javaType.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      // What a filter throws arrives as the cause.
      throw e.getCause() instanceof IllegalArgumentException refusal
          ? refusal
          : new IllegalArgumentException(e.toString(), e);
    }
  }

  @Override
  public boolean mutable() {
    return true;
  }

  /**
   * The classes that one stream may name, which grow with the fields of those that it has named.
   */
  private final class Admission {
    private final Set<Class<?>> declared = new HashSet<>();
    private final Set<Class<?>> admitted = new HashSet<>();

    Admission() {
      declare(javaType);
      arguments.forEach(this::declare);
    }

    void require(Class<?> type) {
      if (!admits(type)) {
        throw new IllegalArgumentException(
            "neither the field's type nor the fields of that type declare " + type.getName());
      }
    }

    private boolean admits(Class<?> type) {
      if (type.isArray()) {
        return admits(type.getComponentType()) || type.getComponentType().isInterface();
      } else if (type.isPrimitive()
          || Enum.class.isAssignableFrom(type)
          || admitted.contains(type)
          || JDK_VALUES.matcher(type.getName()).matches()) {
        return true;
      } else if (declared.stream().noneMatch(allowed -> allowed.isAssignableFrom(type))) {
        return false;
      }
      for (Class<?> level = type;
          level != null && admitted.add(level);
          level = level.getSuperclass()) {
        // A class may write a nested class of its own in its place.
        Stream.of(level.getDeclaredClasses())
            .filter(nested -> nested.getEnclosingClass().getClassLoader() != null)
            .forEach(this::declare);
        for (Field field : Beans.fields(level).values()) {
          GenericType held = GenericType.of(type).typeOf(field);
          declare(held.raw());
          held.argumentClasses().forEach(this::declare);
        }
      }
      return true;
    }

    /** Types such as Object, Serializable and Map say nothing about which classes to trust. */
    private void declare(Class<?> type) {
      if (type.isArray()) {
        declare(type.getComponentType());
      } else if (!type.getName().startsWith("java.")
          || type != Object.class && !type.isInterface()) {
        declared.add(type);
      }
    }
  }
}

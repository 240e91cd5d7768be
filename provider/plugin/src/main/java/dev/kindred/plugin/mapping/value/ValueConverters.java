package dev.kindred.plugin.mapping.value;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Values;
import dev.kindred.plugin.description.Beans;
import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.Content.Form;
import dev.kindred.plugin.description.Conversion;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.MemberAccessor;
import jakarta.persistence.EnumeratedValue;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.datanucleus.enhancement.Persistable;

/** Picks the converter for a single value. */
public final class ValueConverters {
  private ValueConverters() {}

  /** Returns the converter for the value, the elements or the keys of a member. */
  public static ValueConverter choose(MemberDescription member, Content.Basic content) {
    Conversion conversion = content.conversion();
    return conversion == null
        ? plain(member, content.type(), content)
        : new ApplicationConverter(
            ScalarTypes.boxed(content.type()),
            conversion,
            plain(member, conversion.result(), content));
  }

  private static ValueConverter plain(
      MemberDescription member, Class<?> type, Content.Basic content) {
    ValueConverter scalar = ScalarTypes.of(type, content.form());
    if (scalar != null) {
      return scalar;
    } else if (type.isEnum()) {
      return ofEnum(type, content.form() == Form.ORDINAL);
    } else if (Serializable.class.isAssignableFrom(type)
        && !Persistable.class.isAssignableFrom(type)) {
      return new SerializedValues(
          type, content.arguments(), member.member().getDeclaringClass().getClassLoader());
    }
    throw new MappingException(
        member.toString(),
        "holds a " + type.getName() + ", which Kindred cannot store",
        "Give it an attribute converter, map that class as an entity or an embeddable, or make the field transient");
  }

  /**
   * Writes ordinals or names and reads both, unless a field of the enum gives the stored values.
   */
  private static <E> ValueConverter ofEnum(Class<E> type, boolean ordinal) {
    MemberAccessor given =
        Beans.fields(type).values().stream()
            .filter(field -> field.isAnnotationPresent(EnumeratedValue.class))
            .findAny()
            .map(MemberAccessor::of)
            .orElse(null);
    Map<E, Object> written = new HashMap<>();
    Map<Object, E> read = new HashMap<>();
    for (E value : type.getEnumConstants()) {
      Enum<?> constant = (Enum<?>) value;
      Object stored =
          given != null
              ? Values.normalize(given.get(value))
              : ordinal ? (Object) (long) constant.ordinal() : constant.name();
      if (stored == null || read.put(stored, value) != null) {
        throw new MappingException(
            type.getName() + "." + constant.name(),
            "has no @EnumeratedValue of its own",
            "Give each constant a different one");
      } else if (given == null) {
        read.put(ordinal ? constant.name() : (Object) (long) constant.ordinal(), value);
      }
      written.put(value, stored);
    }
    return new ScalarConverter<>(
        type,
        Object.class,
        written::get,
        stored ->
            requireNonNull(
                read.getOrDefault(stored, given == null ? null : read.get(stored.toString())),
                "no constant"),
        false);
  }
}

package dev.kindred.plugin.description.jpa;

import dev.kindred.plugin.description.Conversion;
import dev.kindred.plugin.description.GenericType;
import dev.kindred.plugin.mapping.MappingException;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The attribute converters of a unit, each instantiated once. */
final class AttributeConverters {
  private final Map<Class<?>, Boolean> autoApplied = new LinkedHashMap<>();
  private final Map<Class<?>, Conversion> conversions = new ConcurrentHashMap<>();

  private final JpaUnit unit;

  AttributeConverters(JpaUnit unit) {
    this.unit = unit;
    for (Class<?> type : unit.listed()) {
      Converter converter = unit.annotationsOf(type).get(Converter.class);
      autoApplied.put(type, converter != null && converter.autoApply());
    }
    for (XmlElement converter : unit.inFiles("converter")) {
      if (converter.attribute("auto-apply") != null) {
        autoApplied.put(unit.classOf(converter), converter.flag("auto-apply"));
      }
    }
    autoApplied.values().removeIf(applied -> !applied);
  }

  /**
   * Returns the conversion of a value, or null.
   *
   * @param automatic whether a converter may apply without being named
   */
  @Nullable Conversion choose(
      String subject, GenericType type, @Nullable Convert convert, boolean automatic) {
    if (convert != null && convert.disableConversion()) {
      return null;
    } else if (convert != null && convert.converter() != AttributeConverter.class) {
      return conversion(convert.converter());
    }
    List<Class<?>> fitting =
        autoApplied.keySet().stream()
            .filter(converter -> automatic && converts(converter, type))
            .toList();
    if (fitting.size() > 1) {
      throw new MappingException(
          subject,
          "could be converted by " + fitting.get(0).getName() + " or " + fitting.get(1).getName(),
          "Name one with @Convert");
    }
    return fitting.isEmpty() ? null : conversion(fitting.get(0));
  }

  private static boolean converts(Class<?> converter, GenericType type) {
    return fits(GenericType.of(converter).argument(AttributeConverter.class, 0), type);
  }

  private static boolean fits(GenericType accepted, GenericType type) {
    return accepted.raw() == ScalarTypes.boxed(type.raw())
        && IntStream.range(0, Math.min(accepted.arguments().size(), type.arguments().size()))
            .allMatch(
                i ->
                    accepted.arguments().get(i).raw() == Object.class
                        || fits(accepted.arguments().get(i), type.arguments().get(i)));
  }

  @SuppressWarnings("unchecked") // The converter's own signature checks the values.
  private Conversion conversion(Class<?> type) {
    return conversions.computeIfAbsent(
        type,
        unused -> {
          Supplier<Object> bean = unit.bean(type);
          Supplier<AttributeConverter<Object, Object>> converter =
              () -> (AttributeConverter<Object, Object>) bean.get();
          return new Conversion(
              GenericType.of(type).argument(AttributeConverter.class, 1).raw(),
              value -> converter.get().convertToDatabaseColumn(value),
              stored -> converter.get().convertToEntityAttribute(stored));
        });
  }
}

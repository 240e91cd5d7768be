package dev.kindred.plugin.mapping;

import static java.util.Objects.requireNonNull;

import dev.kindred.datastore.Entity;
import dev.kindred.plugin.description.Content;
import jakarta.persistence.Embeddable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/**
 * A field whose object is stored in the properties of its holder, such as {@code address.city}. The
 * field's own property is true if there is an object, so null and empty objects differ, or else the
 * name of its subclass.
 */
public final class EmbeddedField extends FieldMapping {
  private final List<FieldMapping> components;
  private final Variant declared;
  private final Map<String, Variant> subclasses = new LinkedHashMap<>();

  /** One class that the object may have, with those of the components that it has. */
  private record Variant(Assembler assembler, List<FieldMapping> fields) {
    static Variant of(Class<?> type, List<FieldMapping> components) {
      List<FieldMapping> own =
          components.stream()
              .filter(
                  component ->
                      component.description.member().getDeclaringClass().isAssignableFrom(type))
              .toList();
      return new Variant(
          new Assembler(type, own.stream().map(field -> field.description.member()).toList()), own);
    }

    Object make(Function<FieldMapping, @Nullable Object> valueOf) {
      @Nullable Object[] values = new Object[fields.size()];
      Arrays.setAll(values, i -> valueOf.apply(fields.get(i)));
      return assembler.make(values);
    }
  }

  EmbeddedField(Site site, Content.Embedded content, List<FieldMapping> components) {
    super(site);
    this.components = List.copyOf(components);
    this.declared = Variant.of(content.type(), components);
    content
        .subclasses()
        .forEach(type -> subclasses.put(type.getName(), Variant.of(type, components)));
    for (FieldMapping component : components) {
      adopt(component);
      if (!declared.fields.contains(component)) {
        component.onlyIn = component.description.member().getDeclaringClass();
      }
    }
  }

  /** Returns the object's fields. */
  public List<FieldMapping> components() {
    return components;
  }

  @Override
  public List<FieldMapping> parts() {
    return components;
  }

  /** Returns the marker that stands for an object, or null for none. */
  public @Nullable Object toStored(@Nullable Object embedded) {
    Variant variant = embedded == null ? null : variantOf(embedded);
    return variant == null
        ? null
        : variant == declared ? Boolean.TRUE : variant.assembler.type().getName();
  }

  /** Returns the marker of the object that an entity holds, or null for none. */
  public @Nullable Object markerIn(Entity entity, int row) {
    return !subclasses.isEmpty() && storedIn(entity, row) instanceof String name
        ? name
        : isPresent(entity, row) ? Boolean.TRUE : null;
  }

  /** Returns the markers of the objects of a subclass. */
  public List<String> markersOf(Class<?> subclass) {
    return subclasses.keySet().stream()
        .filter(
            name ->
                subclass.isAssignableFrom(requireNonNull(subclasses.get(name)).assembler.type()))
        .toList();
  }

  private Variant variantOf(Object embedded) {
    Class<?> actual = embedded.getClass();
    Variant variant = subclasses.getOrDefault(actual.getName(), declared);
    if (actual != variant.assembler.type()
        && (embedded instanceof Persistable || actual.isAnnotationPresent(Embeddable.class))) {
      throw unknownSubclass("holds a " + actual.getName());
    }
    return variant;
  }

  private MappingException unknownSubclass(String what) {
    return new MappingException(
        toString(),
        what + ", which is not a known subclass of its embedded class",
        "Declare the field with that class, or make it an entity. Under JDO, put both classes in one package.jdo or seal the superclass");
  }

  @Override
  public @Nullable Object read(Entity entity, int row, References references) {
    Object marker = markerIn(entity, row);
    Variant variant = marker instanceof String ? subclasses.get(marker) : declared;
    if (variant == null) {
      throw unknownSubclass("of " + entity.key() + " is a " + marker);
    }
    return marker == null ? null : variant.make(field -> field.read(entity, row, references));
  }

  @Override
  public @Nullable Object copy(@Nullable Object original, Substitution entities) {
    return original == null
        ? null
        : variantOf(original).make(field -> field.copy(field.in(original), entities));
  }

  /**
   * Tells whether an entity holds an object. One written through the native API may lack the
   * marker.
   */
  public boolean isPresent(Entity entity, int row) {
    return storedIn(entity, row) != null
        || components.stream()
            .anyMatch(
                component ->
                    component instanceof EmbeddedField nested
                        ? nested.isPresent(entity, row)
                        : component.storedIn(entity, row) != null);
  }

  /** Returns a new object with one value per component. */
  public Object make(@Nullable Object[] values) {
    return declared.assembler.make(values);
  }

  /** Changes a component, and returns the object that has the change. */
  Object with(@Nullable Object embedded, FieldMapping component, @Nullable Object value) {
    Variant variant = embedded == null ? declared : variantOf(embedded);
    int position = variant.fields.indexOf(component);
    return position < 0 && embedded != null
        ? embedded
        : variant.assembler.with(
            embedded, position, value == null ? component.emptyValue() : value);
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

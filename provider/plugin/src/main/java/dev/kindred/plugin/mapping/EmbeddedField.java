package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Entity;
import jakarta.persistence.Embeddable;
import java.util.Arrays;
import java.util.List;
import org.datanucleus.enhancement.Persistable;
import org.jspecify.annotations.Nullable;

/**
 * A field whose object is stored in the properties of its holder, such as {@code address.city}. The
 * field's own property is true if there is an object, so null and empty objects differ.
 */
public final class EmbeddedField extends FieldMapping {
  private final List<FieldMapping> components;
  private final Assembler assembler;

  EmbeddedField(Site site, Class<?> stored, List<FieldMapping> components) {
    super(site);
    this.components = List.copyOf(components);
    this.assembler =
        new Assembler(
            stored, components.stream().map(component -> component.description.member()).toList());
    components.forEach(this::adopt);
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
    Class<?> actual = embedded == null ? assembler.type() : embedded.getClass();
    if (actual != assembler.type()
        && (embedded instanceof Persistable || actual.isAnnotationPresent(Embeddable.class))) {
      throw new MappingException(
          toString(),
          "holds a "
              + actual.getName()
              + ", but an embedded object is stored as its declared class",
          "Declare the field with that class, or make it an entity");
    }
    return embedded == null ? null : Boolean.TRUE;
  }

  @Override
  public @Nullable Object read(Entity entity, int row, References references) {
    if (!isPresent(entity, row)) {
      return null;
    }
    @Nullable Object[] values = new Object[components.size()];
    Arrays.setAll(values, i -> components.get(i).read(entity, row, references));
    return assembler.make(values);
  }

  @Override
  public @Nullable Object copy(@Nullable Object original, Substitution entities) {
    if (original == null) {
      return null;
    }
    @Nullable Object[] values = new Object[components.size()];
    Arrays.setAll(values, i -> components.get(i).copy(components.get(i).in(original), entities));
    toStored(original);
    return assembler.make(values);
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
    return assembler.make(values);
  }

  /** Changes a component, and returns the object that has the change. */
  Object with(@Nullable Object embedded, FieldMapping component, @Nullable Object value) {
    return assembler.with(
        embedded, components.indexOf(component), value == null ? component.emptyValue() : value);
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

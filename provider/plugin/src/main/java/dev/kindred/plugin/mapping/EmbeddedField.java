package dev.kindred.plugin.mapping;

import dev.kindred.datastore.Entity;
import java.lang.reflect.Constructor;
import java.util.List;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.jspecify.annotations.Nullable;

/**
 * A field whose object is stored in the properties of its holder, such as {@code address.city}. The
 * field's own property is true if there is an object, so null and empty objects differ.
 */
public final class EmbeddedField extends FieldMapping {
  private final Constructor<?> constructor;
  private final List<FieldMapping> components;

  EmbeddedField(AbstractMemberMetaData metadata, String property, List<FieldMapping> components) {
    super(metadata, property);
    this.components = List.copyOf(components);
    try {
      constructor = type().getDeclaredConstructor();
      constructor.setAccessible(true);
    } catch (NoSuchMethodException e) {
      throw new MappingException(
          type().getName(), "has no constructor without parameters", "Add one; it may be private");
    }
  }

  /** Returns the object's fields, each a {@link ValueField} or an {@link EmbeddedField}. */
  public List<FieldMapping> components() {
    return components;
  }

  /** Returns a new object for what an entity holds, or null. */
  public @Nullable Object read(Entity entity) {
    if (!isPresent(entity)) {
      return null;
    }
    Object embedded = newInstance();
    for (FieldMapping component : components) {
      component.set(
          embedded,
          component instanceof ValueField value
              ? value.read(entity)
              : ((EmbeddedField) component).read(entity));
    }
    return embedded;
  }

  @Override
  public @Nullable Object copy(@Nullable Object original) {
    if (original == null) {
      return null;
    }
    Object copy = newInstance();
    for (FieldMapping component : components) {
      component.set(copy, component.copy(component.get(original)));
    }
    return copy;
  }

  /** Entities written through the native API may lack the marker. */
  boolean isPresent(Entity entity) {
    if (entity.get(property()) != null) {
      return true;
    }
    for (FieldMapping component : components) {
      if (component instanceof EmbeddedField nested
          ? nested.isPresent(entity)
          : entity.get(component.property()) != null) {
        return true;
      }
    }
    return false;
  }

  private Object newInstance() {
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The constructor of " + type().getName() + " failed", e);
    }
  }

  @Override
  public boolean mutable() {
    return true;
  }
}

package dev.kindred.plugin.query;

import dev.kindred.Key;
import dev.kindred.datastore.Values;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.value.ApplicationConverter;
import dev.kindred.plugin.mapping.value.ValueConverter;
import dev.kindred.query.model.DataType;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types of mapped values, ids and objects, as queries convert them. */
final class MappedTypes {
  private MappedTypes() {}

  /** Returns the form in which queries compare the ids of a class. */
  private static Object storedId(EntityMapping mapping, Key reference) {
    if (mapping.id().isKey()) {
      return reference;
    }
    return reference.hasName() ? reference.name() : (Object) reference.id();
  }

  record Converted(ValueConverter converter) implements DataType {
    @Override
    public Class<?> javaClass() {
      return converter.javaType();
    }

    @Override
    public @Nullable Object toStored(Object value) {
      return converter.toStored(value);
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      return converter.fromStored(stored);
    }

    @Override
    public boolean keepsNumbers() {
      return !(converter instanceof ApplicationConverter);
    }
  }

  record Ids(EntityMapping mapping) implements DataType {
    @Override
    public Class<?> javaClass() {
      return mapping.id().type();
    }

    @Override
    public @Nullable Object toStored(Object id) {
      return id instanceof UUID ? id.toString() : Values.normalize(id);
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      if (stored instanceof Long number) {
        return mapping.id().idOf(Key.of(mapping.kind(), number));
      }
      return stored instanceof String name
          ? mapping.id().idOf(Key.of(mapping.kind(), name))
          : stored;
    }

    @Override
    public boolean keepsNumbers() {
      return true;
    }
  }

  /**
   * The objects of a class, which only a manager can make from entities.
   *
   * @param asKeys whether they are stored as references, rather than compared by id
   */
  record Instances(EntityMapping mapping, boolean asKeys) implements DataType {
    /** Stands for an object that has no id yet: it is not null, and equals no id or key. */
    private static final Object UNSAVED = false;

    @Override
    public Class<?> javaClass() {
      return mapping.type();
    }

    @Override
    public Object toStored(Object instance) {
      Key reference = ManagedObject.referenceOf(mapping, instance);
      if (reference == null) {
        return UNSAVED;
      }
      return asKeys ? reference : storedId(mapping, reference);
    }

    @Override
    public Object fromStored(@Nullable Object stored) {
      throw new IllegalStateException("Only a manager can make a " + mapping.kind());
    }

    @Override
    public boolean keepsNumbers() {
      return false;
    }
  }
}

package dev.kindred.jpa;

import dev.kindred.Key;
import dev.kindred.plugin.context.LazyCollection;
import dev.kindred.plugin.context.LoadStates;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.FieldMapping;
import dev.kindred.plugin.mapping.IdMapping;
import dev.kindred.plugin.mapping.Mappings;
import dev.kindred.plugin.mapping.RelationField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.VersionMapping;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.PersistenceUnitUtil;
import jakarta.persistence.metamodel.Attribute;
import org.jspecify.annotations.Nullable;

/** Answers questions about the entities of one unit, in any state. */
record UnitInspector(Mappings mappings) implements PersistenceUnitUtil {
  @Override
  public boolean isLoaded(Object entity, String name) {
    return LoadStates.isLoaded(entity, fieldOf(entity, name));
  }

  @Override
  public <E> boolean isLoaded(E entity, Attribute<? super E, ?> attribute) {
    return isLoaded(entity, attribute.getName());
  }

  @Override
  public boolean isLoaded(Object entity) {
    return LoadStates.isLoaded(entity);
  }

  @Override
  public void load(Object entity, String name) {
    Object value = requireManaged(entity).read(fieldOf(entity, name));
    if (value instanceof LazyCollection lazy) {
      lazy.members().read();
    } else if (value != null && ManagedObject.of(value) != null) {
      load(value);
    }
  }

  @Override
  public <E> void load(E entity, Attribute<? super E, ?> attribute) {
    load(entity, attribute.getName());
  }

  @Override
  public void load(Object entity) {
    ManagedObject object = requireManaged(entity);
    if (object.isHollow()) {
      object.unitOfWork().loader().entityOf(object);
    }
  }

  @Override
  public boolean isInstance(Object entity, Class<?> type) {
    return type.isInstance(entity);
  }

  @Override
  @SuppressWarnings("unchecked") // An object is an instance of its own class.
  public <T> Class<? extends T> getClass(T entity) {
    return (Class<? extends T>) mappingOf(entity).type();
  }

  @Override
  public @Nullable Object getIdentifier(Object entity) {
    IdMapping ids = mappingOf(entity).id();
    if (ids.fields().size() == 1
        && !(ids.fields().get(0) instanceof RelationField)
        && mappingOf(entity).description().idClass() == null) {
      return ids.fields().get(0).get(entity);
    }
    ManagedObject object = ManagedObject.of(entity);
    Key reference = ManagedObject.referenceOf(mappingOf(entity), entity);
    return reference == null
        ? null
        : object == null
            ? ids.idOf(reference)
            : ids.idOf(reference, object.unitOfWork().loader().references());
  }

  @Override
  public @Nullable Object getVersion(Object entity) {
    VersionMapping version = mappingOf(entity).version();
    ValueField field = version == null ? null : version.field();
    ManagedObject object = ManagedObject.of(entity);
    return field == null ? null : object == null ? field.get(entity) : object.read(field);
  }

  private FieldMapping fieldOf(Object entity, String name) {
    FieldMapping field = name.contains(".") ? null : mappingOf(entity).field(name);
    if (field == null) {
      throw new IllegalArgumentException(
          entity.getClass().getName() + " has no persistent field " + name + ".");
    }
    return field;
  }

  private EntityMapping mappingOf(Object entity) {
    return mappings.require(entity.getClass());
  }

  private static ManagedObject requireManaged(Object entity) {
    ManagedObject object = ManagedObject.of(entity);
    if (object == null) {
      throw new PersistenceException(
          "The "
              + entity.getClass().getName()
              + " is not managed, so nothing can be loaded into it.");
    }
    return object;
  }
}

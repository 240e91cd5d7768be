package dev.kindred.plugin.query;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.Key;
import dev.kindred.datastore.Values;
import dev.kindred.plugin.context.ManagedObject;
import dev.kindred.plugin.mapping.EntityMapping;
import dev.kindred.plugin.mapping.IdField;
import dev.kindred.plugin.mapping.ValueField;
import dev.kindred.plugin.mapping.value.ApplicationConverter;
import dev.kindred.plugin.mapping.value.ValueConverter;
import dev.kindred.query.model.DataType;
import java.util.UUID;
import java.util.stream.Stream;
import org.datanucleus.enhancement.Persistable;
import org.datanucleus.identity.IdentityUtils;
import org.jspecify.annotations.Nullable;

/** The types of mapped values, ids and objects, as queries convert them. */
final class MappedTypes {
  /** Stands for an object that has no id yet: it is not null, and equals no id or key. */
  static final Object UNSAVED = false;

  private MappedTypes() {}

  /** Values with one converter have one type. The field, if any, only serves to name in errors. */
  record Converted(ValueConverter converter, @Nullable ValueField field) implements DataType {
    Converted(ValueConverter converter) {
      this(converter, null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Converted that && converter.equals(that.converter);
    }

    @Override
    public int hashCode() {
      return converter.hashCode();
    }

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
      try {
        return converter.fromStored(stored);
      } catch (IllegalArgumentException | ClassCastException e) {
        throw field == null ? e : field.cannotHold(stored, "that a query has read", e);
      }
    }

    @Override
    public boolean isConverted() {
      return converter instanceof ApplicationConverter;
    }

    @Override
    public boolean isConverterResult(Object value) {
      return isConverted() && converter.storedType().isInstance(value);
    }
  }

  record EnumNames(Class<?> javaClass) implements DataType {
    @Override
    public Object toStored(Object value) {
      return ((Enum<?>) value).name();
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      return Stream.of(javaClass.getEnumConstants())
          .filter(constant -> toStored(constant).equals(stored))
          .findAny()
          .orElse(null);
    }
  }

  record Ids(EntityMapping mapping) implements DataType {
    @Override
    public Class<?> javaClass() {
      IdField field = mapping.id().field();
      return field != null ? field.converter().javaType() : mapping.id().type();
    }

    @Override
    public @Nullable Object toStored(Object id) {
      if (mapping.id().field() != null || mapping.id().fields().isEmpty()) {
        return id instanceof UUID ? id.toString() : Values.normalize(id);
      }
      Key reference = mapping.id().referenceFor(id);
      return reference.hasName() ? reference.name() : (Object) reference.id();
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
      if (stored == null || stored instanceof Key) {
        return stored;
      }
      Key key =
          stored instanceof String name
              ? Key.of(mapping.kind(), name)
              : Key.of(mapping.kind(), Values.exact((Number) stored).longValueExact());
      IdField field = mapping.id().field();
      return field != null ? field.valueIn(key) : mapping.id().idOf(key);
    }
  }

  /** The objects of a class, which only a manager can make from entities. */
  record Instances(EntityMapping mapping) implements DataType {
    @Override
    public Class<?> javaClass() {
      return mapping.type();
    }

    @Override
    public Object toStored(Object instance) {
      // Under JDO a transient object has no identity, whatever its id field holds.
      return !mapping.isJpa() && ((Persistable) instance).dnGetObjectId() == null
          ? UNSAVED
          : requireNonNullElse(ManagedObject.referenceOf(mapping, instance), UNSAVED);
    }

    @Override
    public Object fromStored(@Nullable Object stored) {
      throw new IllegalStateException("Only a manager can make a " + mapping.kind());
    }
  }

  /** JDO's object ids. A result takes its own from the object, so these are only compared. */
  record ObjectIds(EntityMapping mapping) implements DataType {
    @Override
    public Class<?> javaClass() {
      return Object.class;
    }

    @Override
    public Object toStored(Object identity) {
      if (mapping.type().isInstance(identity)) {
        return new Instances(mapping).toStored(identity);
      }
      String named =
          identity instanceof javax.jdo.identity.SingleFieldIdentity single
              ? single.getTargetClassName()
              : IdentityUtils.getTargetClassNameForIdentity(identity);
      EntityMapping root = mapping.root();
      boolean ofKind =
          named == null
              || Stream.concat(Stream.of(root), root.subMappings().stream())
                  .anyMatch(each -> each.type().getName().equals(named));
      return ofKind ? mapping.id().referenceFor(identity) : UNSAVED;
    }

    @Override
    public Object fromStored(@Nullable Object stored) {
      throw new IllegalStateException("Only a manager can make the id of a " + mapping.kind());
    }
  }
}

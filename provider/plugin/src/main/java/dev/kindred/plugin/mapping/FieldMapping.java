package dev.kindred.plugin.mapping;

import java.lang.reflect.Array;
import org.datanucleus.metadata.AbstractMemberMetaData;
import org.jspecify.annotations.Nullable;

/** A persistent field or property, of an entity class or of an embedded one. */
public abstract sealed class FieldMapping
    permits IdField, ValueField, EmbeddedField, CounterField, RelationField {
  final AbstractMemberMetaData metadata;
  private final int number;
  private final String property;
  private final boolean required;
  private final MemberAccessor accessor;
  private final @Nullable Object emptyValue;

  FieldMapping(AbstractMemberMetaData metadata, String property) {
    this.metadata = metadata;
    this.number = metadata.getAbsoluteFieldNumber();
    this.property = property.intern();
    this.required = Members.required(metadata);
    this.accessor = MemberAccessor.of(metadata);
    this.emptyValue = Array.get(Array.newInstance(metadata.getType(), 1), 0);
  }

  /** Returns the name that Java code and queries use. */
  public final String name() {
    return metadata.getName();
  }

  /** Returns the declared type. */
  public final Class<?> type() {
    return metadata.getType();
  }

  /** Returns the position among the fields of its class, by which enhanced code names it. */
  public final int number() {
    return number;
  }

  /** Returns the name of the entity property, with the path of embedded fields before it. */
  public final String property() {
    return property;
  }

  /** Returns the field's value in an object, without loading anything. */
  public final @Nullable Object get(Object holder) {
    return accessor.get(holder);
  }

  /** Sets the field without marking it as changed. Null sets a primitive to zero. */
  public final void set(Object holder, @Nullable Object value) {
    accessor.set(holder, value == null ? emptyValue : value);
  }

  /** Returns an equal value that shares no mutable state with the given one. */
  public @Nullable Object copy(@Nullable Object value) {
    return value;
  }

  /** Tells whether null is refused. */
  public final boolean required() {
    return required;
  }

  final @Nullable Object emptyValue() {
    return emptyValue;
  }

  /** Tells whether the value can change without the field being assigned. */
  public abstract boolean mutable();

  @Override
  public final String toString() {
    return metadata.getFullFieldName();
  }
}

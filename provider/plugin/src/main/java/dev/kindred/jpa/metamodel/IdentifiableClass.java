package dev.kindred.jpa.metamodel;

import dev.kindred.plugin.description.ClassDescription;
import dev.kindred.plugin.description.MemberDescription.Role;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.IdentifiableType;
import jakarta.persistence.metamodel.MappedSuperclassType;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity or a mapped superclass. */
abstract class IdentifiableClass<X> extends ManagedClass<X> implements IdentifiableType<X> {
  final ClassDescription description;

  IdentifiableClass(KindredMetamodel model, Class<X> type, ClassDescription description) {
    super(model, type, description.members());
    this.description = description;
  }

  @Override
  public <Y> SingularAttribute<? super X, Y> getId(Class<Y> type) {
    return withRole(Role.ID, false, type);
  }

  @Override
  public <Y> SingularAttribute<X, Y> getDeclaredId(Class<Y> type) {
    return withRole(Role.ID, true, type);
  }

  @Override
  public <Y> SingularAttribute<? super X, Y> getVersion(Class<Y> type) {
    return withRole(Role.VERSION, false, type);
  }

  @Override
  public <Y> SingularAttribute<X, Y> getDeclaredVersion(Class<Y> type) {
    return withRole(Role.VERSION, true, type);
  }

  @Override
  public @Nullable IdentifiableType<? super X> getSupertype() {
    return parent() instanceof IdentifiableClass<? super X> identifiable ? identifiable : null;
  }

  @Override
  public boolean hasSingleIdAttribute() {
    return description.idClass() == null && ids().size() == 1;
  }

  @Override
  public boolean hasVersionAttribute() {
    return !select(
            SingularAttribute.class, false, attribute -> attribute.member.role() == Role.VERSION)
        .isEmpty();
  }

  @Override
  public Set<SingularAttribute<? super X, ?>> getIdClassAttributes() {
    if (hasSingleIdAttribute() || ids().isEmpty()) {
      throw new IllegalArgumentException(this + " has no id class.");
    }
    return ids();
  }

  @Override
  public @Nullable Type<?> getIdType() {
    SingularAttribute<? super X, ?> only = hasSingleIdAttribute() ? ids().iterator().next() : null;
    if (only != null && !only.isAssociation()) {
      return only.getType();
    }
    Class<?> type =
        description.idClass() != null ? description.idClass() : model.idTypeOf(getJavaType());
    return type == null ? null : new BasicClass<>(type);
  }

  private Set<SingularAttribute<? super X, ?>> ids() {
    return select(SingularAttribute.class, false, attribute -> attribute.member.role() == Role.ID);
  }

  private <A> A withRole(Role role, boolean declared, Class<?> type) {
    return one(
        SingularAttribute.class,
        declared,
        "that is its " + role.name().toLowerCase(Locale.ROOT) + " and a " + type.getName(),
        attribute ->
            attribute.member.role() == role
                && (attribute.holds(type)
                    || role == Role.ID
                        && type == model.idTypeOf(getJavaType())
                        && hasSingleIdAttribute()));
  }

  /** An entity. */
  static final class OfEntity<X> extends IdentifiableClass<X> implements EntityType<X> {
    OfEntity(KindredMetamodel model, Class<X> type, ClassDescription description) {
      super(model, type, description);
    }

    @Override
    public String getName() {
      return description.name();
    }

    @Override
    public PersistenceType getPersistenceType() {
      return PersistenceType.ENTITY;
    }

    @Override
    public BindableType getBindableType() {
      return BindableType.ENTITY_TYPE;
    }

    @Override
    public Class<X> getBindableJavaType() {
      return getJavaType();
    }
  }

  /** A mapped superclass. */
  static final class OfMappedSuperclass<X> extends IdentifiableClass<X>
      implements MappedSuperclassType<X> {
    OfMappedSuperclass(KindredMetamodel model, Class<X> type, ClassDescription description) {
      super(model, type, description);
    }

    @Override
    public PersistenceType getPersistenceType() {
      return PersistenceType.MAPPED_SUPERCLASS;
    }
  }
}

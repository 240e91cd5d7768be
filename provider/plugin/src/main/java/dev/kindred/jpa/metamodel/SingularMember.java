package dev.kindred.jpa.metamodel;

import dev.kindred.plugin.description.MemberDescription;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.List;

/** An attribute with one value. */
final class SingularMember<X, T> extends MemberAttribute<X, T> implements SingularAttribute<X, T> {
  SingularMember(ManagedClass<X> declaring, MemberDescription member) {
    super(declaring, member);
  }

  @Override
  List<Type<?>> heldTypes() {
    return List.of(getType());
  }

  @Override
  public boolean isId() {
    return member.role() == MemberDescription.Role.ID;
  }

  @Override
  public boolean isVersion() {
    return member.role() == MemberDescription.Role.VERSION;
  }

  @Override
  public boolean isOptional() {
    return !isId() && !member.columns().required() && !member.type().isPrimitive();
  }

  @Override
  @SuppressWarnings("unchecked") // T is the member's type.
  public Type<T> getType() {
    return member.plurality() != null
        ? new BasicClass<>(getJavaType())
        : (Type<T>) declaring.model.typeOf(member.content());
  }

  @Override
  public BindableType getBindableType() {
    return BindableType.SINGULAR_ATTRIBUTE;
  }

  @Override
  public Class<T> getBindableJavaType() {
    return getType().getJavaType();
  }
}

package dev.kindred.jpa.metamodel;

import dev.kindred.plugin.description.Content;
import dev.kindred.plugin.description.MemberDescription;
import dev.kindred.plugin.description.Plurality;
import dev.kindred.plugin.mapping.value.ScalarTypes;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.Type;
import java.lang.reflect.Member;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The attribute of a field or property. */
abstract class MemberAttribute<X, Y> implements Attribute<X, Y> {
  final ManagedClass<X> declaring;
  final MemberDescription member;

  MemberAttribute(ManagedClass<X> declaring, MemberDescription member) {
    this.declaring = declaring;
    this.member = member;
  }

  static <X> MemberAttribute<X, ?> of(ManagedClass<X> declaring, MemberDescription member) {
    Plurality plurality = member.plurality();
    return plurality != null
            && plurality.arranged()
            && !member.type().isArray()
            && member.type() != Optional.class
        ? PluralMember.of(declaring, member)
        : new SingularMember<>(declaring, member);
  }

  /** Returns the type of the value or the elements, and then that of a map's keys. */
  abstract List<Type<?>> heldTypes();

  /** Tells whether some classes can hold what {@link #heldTypes} lists. */
  final boolean holds(Class<?>... types) {
    return IntStream.range(0, types.length)
        .allMatch(
            i ->
                types[i] != null
                    && ScalarTypes.boxed(types[i])
                        .isAssignableFrom(ScalarTypes.boxed(heldTypes().get(i).getJavaType())));
  }

  @Override
  public String getName() {
    return member.name();
  }

  @Override
  public PersistentAttributeType getPersistentAttributeType() {
    if (member.content() instanceof Content.Reference reference) {
      boolean shared = reference.association().shared();
      if (member.plurality() != null) {
        return shared ? PersistentAttributeType.MANY_TO_MANY : PersistentAttributeType.ONE_TO_MANY;
      }
      return shared ? PersistentAttributeType.MANY_TO_ONE : PersistentAttributeType.ONE_TO_ONE;
    } else if (isCollection()) {
      return PersistentAttributeType.ELEMENT_COLLECTION;
    }
    return member.content() instanceof Content.Embedded && member.plurality() == null
        ? PersistentAttributeType.EMBEDDED
        : PersistentAttributeType.BASIC;
  }

  @Override
  public ManagedType<X> getDeclaringType() {
    return declaring;
  }

  @Override
  @SuppressWarnings("unchecked") // Y is the member's type.
  public Class<Y> getJavaType() {
    return (Class<Y>) member.type();
  }

  @Override
  public Member getJavaMember() {
    return member.member();
  }

  @Override
  public boolean isAssociation() {
    return member.content() instanceof Content.Reference;
  }

  @Override
  public boolean isCollection() {
    return this instanceof PluralAttribute;
  }

  @Override
  public String toString() {
    return declaring + "." + getName();
  }
}

package dev.kindred.jpa.metamodel;

import static java.util.Objects.requireNonNull;

import dev.kindred.plugin.description.MemberDescription;
import jakarta.persistence.metamodel.CollectionAttribute;
import jakarta.persistence.metamodel.ListAttribute;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.SetAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An attribute that is a collection or a map. */
abstract class PluralMember<X, C, E> extends MemberAttribute<X, C>
    implements PluralAttribute<X, C, E> {
  private final CollectionType collectionType;

  private PluralMember(
      ManagedClass<X> declaring, MemberDescription member, CollectionType collectionType) {
    super(declaring, member);
    this.collectionType = collectionType;
  }

  static <X> MemberAttribute<X, ?> of(ManagedClass<X> declaring, MemberDescription member) {
    if (Map.class.isAssignableFrom(member.type())) {
      return new OfMap<>(declaring, member);
    } else if (List.class.isAssignableFrom(member.type())) {
      return new OfList<>(declaring, member);
    }
    return Set.class.isAssignableFrom(member.type())
        ? new OfSet<>(declaring, member)
        : new OfCollection<>(declaring, member);
  }

  @Override
  List<Type<?>> heldTypes() {
    return List.of(getElementType());
  }

  @Override
  public CollectionType getCollectionType() {
    return collectionType;
  }

  @Override
  @SuppressWarnings("unchecked") // E is the type of the content.
  public Type<E> getElementType() {
    return (Type<E>) declaring.model.typeOf(member.content());
  }

  @Override
  public BindableType getBindableType() {
    return BindableType.PLURAL_ATTRIBUTE;
  }

  @Override
  public Class<E> getBindableJavaType() {
    return getElementType().getJavaType();
  }

  private static final class OfCollection<X, E> extends PluralMember<X, Collection<E>, E>
      implements CollectionAttribute<X, E> {
    OfCollection(ManagedClass<X> declaring, MemberDescription member) {
      super(declaring, member, CollectionType.COLLECTION);
    }
  }

  private static final class OfSet<X, E> extends PluralMember<X, Set<E>, E>
      implements SetAttribute<X, E> {
    OfSet(ManagedClass<X> declaring, MemberDescription member) {
      super(declaring, member, CollectionType.SET);
    }
  }

  private static final class OfList<X, E> extends PluralMember<X, List<E>, E>
      implements ListAttribute<X, E> {
    OfList(ManagedClass<X> declaring, MemberDescription member) {
      super(declaring, member, CollectionType.LIST);
    }
  }

  private static final class OfMap<X, K, V> extends PluralMember<X, Map<K, V>, V>
      implements MapAttribute<X, K, V> {
    OfMap(ManagedClass<X> declaring, MemberDescription member) {
      super(declaring, member, CollectionType.MAP);
    }

    @Override
    List<Type<?>> heldTypes() {
      return List.of(getElementType(), getKeyType());
    }

    @Override
    public Class<K> getKeyJavaType() {
      return getKeyType().getJavaType();
    }

    @Override
    @SuppressWarnings("unchecked") // K is the type of the keys.
    public Type<K> getKeyType() {
      return (Type<K>)
          declaring.model.typeOf(requireNonNull(requireNonNull(member.plurality()).key()));
    }
  }
}

package dev.kindred.jpa.metamodel;

import dev.kindred.plugin.description.MemberDescription;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.CollectionAttribute;
import jakarta.persistence.metamodel.ListAttribute;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.SetAttribute;
import jakarta.persistence.metamodel.SingularAttribute;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What entities, mapped superclasses and embeddables have in common: their attributes. */
abstract class ManagedClass<X> implements ManagedType<X> {
  final KindredMetamodel model;
  private final Class<X> type;
  private final List<MemberDescription> members;
  private final Map<String, MemberAttribute<? super X, ?>> attributes = new LinkedHashMap<>();
  private boolean linked;

  ManagedClass(KindredMetamodel model, Class<X> type, List<MemberDescription> members) {
    this.model = model;
    this.type = type;
    this.members = members;
  }

  /**
   * Makes the attributes. An inherited one is made anew only if this class gives it another type.
   */
  final void link() {
    ManagedClass<? super X> parent = parent();
    if (linked) {
      return;
    } else if (parent != null) {
      parent.link();
      attributes.putAll(parent.attributes);
    }
    linked = true;
    for (MemberDescription member : members) {
      MemberAttribute<? super X, ?> inherited =
          member.member().getDeclaringClass() == type ? null : attributes.get(member.name());
      if (inherited == null) {
        attributes.put(member.name(), MemberAttribute.of(this, member));
      } else if (inherited.member.type() != member.type()
          || inherited.member.content().type() != member.content().type()
          || inherited.member.role() != member.role()) {
        attributes.put(member.name(), MemberAttribute.of(inherited.declaring, member));
      }
    }
  }

  /** Returns the nearest managed superclass, or null. */
  final @Nullable ManagedClass<? super X> parent() {
    Class<? super X> above = type.getSuperclass();
    while (above != null && model.find(above) == null) {
      above = above.getSuperclass();
    }
    return model.find(above);
  }

  final @Nullable Attribute<? super X, ?> findAttribute(String name) {
    return attributes.get(name);
  }

  /**
   * Returns the attributes of a form, as whatever type the caller's signature has for that form.
   */
  @SuppressWarnings("unchecked") // The form is checked, and its arguments follow from this class.
  final <A> Set<A> select(
      Class<?> form, boolean declared, Predicate<MemberAttribute<?, ?>> wanted) {
    return attributes.values().stream()
        .filter(
            attribute ->
                form.isInstance(attribute)
                    && (!declared || attribute.declaring == this)
                    && wanted.test(attribute))
        .map(attribute -> (A) attribute)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Returns the only attribute of a form that passes a test. */
  final <A> A one(
      Class<?> form, boolean declared, String described, Predicate<MemberAttribute<?, ?>> wanted) {
    Set<A> found = select(form, declared, wanted);
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "%s %s no %s %s."
              .formatted(
                  type.getName(), declared ? "declares" : "has", form.getSimpleName(), described));
    }
    return found.iterator().next();
  }

  /**
   * Returns an attribute by name. The types are those of its values and then of its keys, if given.
   */
  private <A> A named(Class<?> form, boolean declared, String name, Class<?>... types) {
    return one(
        form,
        declared,
        name + (types.length == 0 ? "" : " of " + Arrays.toString(types)),
        attribute -> attribute.getName().equals(name) && attribute.holds(types));
  }

  @Override
  public Class<X> getJavaType() {
    return type;
  }

  @Override
  public Set<Attribute<? super X, ?>> getAttributes() {
    return select(Attribute.class, false, any -> true);
  }

  @Override
  public Set<SingularAttribute<? super X, ?>> getSingularAttributes() {
    return select(SingularAttribute.class, false, any -> true);
  }

  @Override
  public Set<PluralAttribute<? super X, ?, ?>> getPluralAttributes() {
    return select(PluralAttribute.class, false, any -> true);
  }

  @Override
  public Attribute<? super X, ?> getAttribute(String name) {
    return named(Attribute.class, false, name);
  }

  @Override
  public SingularAttribute<? super X, ?> getSingularAttribute(String name) {
    return named(SingularAttribute.class, false, name);
  }

  @Override
  public <E> SingularAttribute<? super X, E> getSingularAttribute(String name, Class<E> held) {
    return named(SingularAttribute.class, false, name, held);
  }

  @Override
  public CollectionAttribute<? super X, ?> getCollection(String name) {
    return named(CollectionAttribute.class, false, name);
  }

  @Override
  public <E> CollectionAttribute<? super X, E> getCollection(String name, Class<E> held) {
    return named(CollectionAttribute.class, false, name, held);
  }

  @Override
  public SetAttribute<? super X, ?> getSet(String name) {
    return named(SetAttribute.class, false, name);
  }

  @Override
  public <E> SetAttribute<? super X, E> getSet(String name, Class<E> held) {
    return named(SetAttribute.class, false, name, held);
  }

  @Override
  public ListAttribute<? super X, ?> getList(String name) {
    return named(ListAttribute.class, false, name);
  }

  @Override
  public <E> ListAttribute<? super X, E> getList(String name, Class<E> held) {
    return named(ListAttribute.class, false, name, held);
  }

  @Override
  public MapAttribute<? super X, ?, ?> getMap(String name) {
    return named(MapAttribute.class, false, name);
  }

  @Override
  public <K, V> MapAttribute<? super X, K, V> getMap(String name, Class<K> keys, Class<V> values) {
    return named(MapAttribute.class, false, name, values, keys);
  }

  @Override
  public Set<Attribute<X, ?>> getDeclaredAttributes() {
    return select(Attribute.class, true, any -> true);
  }

  @Override
  public Set<SingularAttribute<X, ?>> getDeclaredSingularAttributes() {
    return select(SingularAttribute.class, true, any -> true);
  }

  @Override
  public Set<PluralAttribute<X, ?, ?>> getDeclaredPluralAttributes() {
    return select(PluralAttribute.class, true, any -> true);
  }

  @Override
  public Attribute<X, ?> getDeclaredAttribute(String name) {
    return named(Attribute.class, true, name);
  }

  @Override
  public SingularAttribute<X, ?> getDeclaredSingularAttribute(String name) {
    return named(SingularAttribute.class, true, name);
  }

  @Override
  public <E> SingularAttribute<X, E> getDeclaredSingularAttribute(String name, Class<E> held) {
    return named(SingularAttribute.class, true, name, held);
  }

  @Override
  public CollectionAttribute<X, ?> getDeclaredCollection(String name) {
    return named(CollectionAttribute.class, true, name);
  }

  @Override
  public <E> CollectionAttribute<X, E> getDeclaredCollection(String name, Class<E> held) {
    return named(CollectionAttribute.class, true, name, held);
  }

  @Override
  public SetAttribute<X, ?> getDeclaredSet(String name) {
    return named(SetAttribute.class, true, name);
  }

  @Override
  public <E> SetAttribute<X, E> getDeclaredSet(String name, Class<E> held) {
    return named(SetAttribute.class, true, name, held);
  }

  @Override
  public ListAttribute<X, ?> getDeclaredList(String name) {
    return named(ListAttribute.class, true, name);
  }

  @Override
  public <E> ListAttribute<X, E> getDeclaredList(String name, Class<E> held) {
    return named(ListAttribute.class, true, name, held);
  }

  @Override
  public MapAttribute<X, ?, ?> getDeclaredMap(String name) {
    return named(MapAttribute.class, true, name);
  }

  @Override
  public <K, V> MapAttribute<X, K, V> getDeclaredMap(String name, Class<K> keys, Class<V> values) {
    return named(MapAttribute.class, true, name, values, keys);
  }

  @Override
  public String toString() {
    return type.getName();
  }
}

package dev.kindred.jpa.criteria;

import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.Metamodel;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the types and attributes that paths name. Safe for many threads. */
final class PathModel {
  private final Metamodel metamodel;
  private final Map<ManagedType<?>, Map<String, Attribute<?, ?>>> attributes =
      new ConcurrentHashMap<>();

  PathModel(Metamodel metamodel) {
    this.metamodel = metamodel;
  }

  /** Returns the type of an attribute's value, or that of its members. */
  static Type<?> heldBy(Attribute<?, ?> attribute) {
    return attribute instanceof PluralAttribute<?, ?, ?> plural
        ? plural.getElementType()
        : ((SingularAttribute<?, ?>) attribute).getType();
  }

  <X> EntityType<X> entity(Class<X> type) {
    return metamodel.entity(type);
  }

  Map<String, Attribute<?, ?>> attributes(ManagedType<?> holder) {
    return attributes.computeIfAbsent(holder, this::attributesOf);
  }

  /** As in JPQL, a path may name a field of a subclass. */
  private Map<String, Attribute<?, ?>> attributesOf(ManagedType<?> holder) {
    Map<String, Attribute<?, ?>> known = new HashMap<>();
    holder.getAttributes().forEach(attribute -> known.put(attribute.getName(), attribute));
    for (EntityType<?> entity : metamodel.getEntities()) {
      if (holder.getJavaType().isAssignableFrom(entity.getJavaType())) {
        entity
            .getAttributes()
            .forEach(attribute -> known.putIfAbsent(attribute.getName(), attribute));
      }
    }
    return known;
  }
}

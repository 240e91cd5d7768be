package dev.kindred.jpa.criteria;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A root, a join, or something that is reached from one. */
abstract class PathNode<X> extends ExpressionNode<X> implements Path<X> {
  final PathModel model;

  /** The type whose attributes continue the path. */
  final Type<?> held;

  PathNode(PathModel model, Type<?> held, Class<?> javaType) {
    super(javaType);
    this.model = model;
    this.held = held;
  }

  /** Returns this path as one to the objects of a subclass. */
  abstract PathNode<?> treat(EntityType<?> type);

  /** Writes one of the attributes. */
  Syntax field(StatementWriter writer, String name) {
    return new Syntax.Field(writer.write(this), name);
  }

  final Attribute<?, ?> attribute(String name) {
    if (!(held instanceof ManagedType<?> managed)) {
      throw new IllegalStateException(basicValue(name));
    }
    Map<String, Attribute<?, ?>> known = model.attributes(managed);
    Attribute<?, ?> attribute = known.get(name);
    if (attribute == null) {
      throw InvalidQueryException.unknown(
          "field of " + held.getJavaType().getSimpleName(), String.valueOf(name), known.keySet());
    }
    return attribute;
  }

  /**
   * Returns this type's form of an attribute, which may be generic or come from another factory.
   * One that the type lacks is refused when the query is created.
   */
  final Attribute<?, ?> resolve(@Nullable Attribute<?, ?> attribute) {
    if (attribute == null) {
      throw new IllegalArgumentException(
          "The attribute is null. A static metamodel class is filled when a factory with its entity opens, and must be marked @StaticMetamodel.");
    }
    return held instanceof ManagedType<?> managed
        ? model.attributes(managed).getOrDefault(attribute.getName(), attribute)
        : attribute;
  }

  final String basicValue(String field) {
    return "A %s is a basic value, so it has no field '%s'."
        .formatted(held.getJavaType().getSimpleName(), field);
  }

  @Override
  public <Y> Path<Y> get(String name) {
    return new AttributePath<>(this, attribute(name));
  }

  @Override
  public <Y> Path<Y> get(SingularAttribute<? super X, Y> attribute) {
    return new AttributePath<>(this, resolve(attribute));
  }

  @Override
  public <E, C extends Collection<E>> Expression<C> get(
      PluralAttribute<? super X, C, E> collection) {
    return new AttributePath<>(this, resolve(collection));
  }

  @Override
  public <K, V, M extends Map<K, V>> Expression<M> get(MapAttribute<? super X, K, V> map) {
    return new AttributePath<>(this, resolve(map));
  }

  @Override
  public Expression<Class<? extends X>> type() {
    return held instanceof EntityType
        ? Operation.aspect(Class.class, Syntax.Aspect.TYPE, this)
        : new ValueNode<>(javaType);
  }
}

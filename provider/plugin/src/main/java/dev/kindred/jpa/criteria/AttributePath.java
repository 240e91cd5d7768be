package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.Bindable;
import jakarta.persistence.metamodel.EntityType;
import org.jspecify.annotations.Nullable;

/**
 * The path to an attribute. Two are equal if they lead the same way, so either finds a value in a
 * tuple.
 */
final class AttributePath<X> extends PathNode<X> {
  private final PathNode<?> parent;
  private final Attribute<?, ?> attribute;

  AttributePath(PathNode<?> parent, Attribute<?, ?> attribute) {
    super(parent.model, PathModel.heldBy(attribute), attribute.getJavaType());
    this.parent = parent;
    this.attribute = attribute;
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    return parent.field(writer, attribute.getName());
  }

  /** Like Hibernate, we reach the fields of members by the query's own join, or else add one. */
  @Override
  Syntax field(StatementWriter writer, String name) {
    if (!attribute.isCollection()) {
      return super.field(writer, name);
    }
    FromNode<?, ?> joined =
        parent instanceof FromNode<?, ?> from ? from.innerJoin(attribute) : null;
    return joined != null
        ? joined.field(writer, name)
        : new Syntax.Field(new Syntax.AspectOf(Syntax.Aspect.VALUE, writer.write(this)), name);
  }

  @Override
  PathNode<?> treat(EntityType<?> type) {
    return DerivedPath.treated(this, type);
  }

  @Override
  @SuppressWarnings("unchecked") // The path has the type of its attribute.
  public Bindable<X> getModel() {
    return (Bindable<X>) attribute;
  }

  @Override
  public Path<?> getParentPath() {
    return parent;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AttributePath<?> that
        && attribute.equals(that.attribute)
        && parent.equals(that.parent);
  }

  @Override
  public int hashCode() {
    return attribute.hashCode();
  }

  @Override
  public String toString() {
    return attribute.toString();
  }
}

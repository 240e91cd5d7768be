package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.metamodel.Bindable;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.Type;
import java.util.function.UnaryOperator;

/** The key or the value of a map's member, or a path as one to a subclass. */
final class DerivedPath<X> extends PathNode<X> {
  private final PathNode<?> subject;
  private final UnaryOperator<Syntax> derivation;

  DerivedPath(PathNode<?> subject, Type<?> held, UnaryOperator<Syntax> derivation) {
    super(subject.model, held, held.getJavaType());
    this.subject = subject;
    this.derivation = derivation;
  }

  static PathNode<?> treated(PathNode<?> path, EntityType<?> type) {
    return new DerivedPath<>(path, type, entity -> new Syntax.Treat(entity, FromNode.extent(type)));
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    return derivation.apply(writer.write(subject));
  }

  @Override
  PathNode<?> treat(EntityType<?> type) {
    return treated(this, type);
  }

  @Override
  @SuppressWarnings(
      "unchecked") // Only an entity type is bindable; any other has the map to stand for it.
  public Bindable<X> getModel() {
    return (Bindable<X>) (held instanceof Bindable<?> own ? own : subject.getModel());
  }

  @Override
  public Path<?> getParentPath() {
    return subject;
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.Type;
import org.jspecify.annotations.Nullable;

/** The objects of an entity class. */
final class RootNode<X> extends FromNode<X, X> implements Root<X> {
  RootNode(PathModel model, Class<X> entity) {
    this(model, model.entity(entity), null);
  }

  private RootNode(PathModel model, Type<?> entity, @Nullable View view) {
    super(model, entity, view);
  }

  @Override
  FromNode<?, ?> viewed(Type<?> type, View as) {
    return new RootNode<>(model, type, as);
  }

  @Override
  Statement.Source declare(StatementWriter writer) {
    return new Statement.Source(extent(held), writer.declare(this, getModel().getName()));
  }

  @Override
  @SuppressWarnings("unchecked") // A root is made from the type of its class.
  public EntityType<X> getModel() {
    return (EntityType<X>) held;
  }

  @Override
  public @Nullable Path<?> getParentPath() {
    return null;
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.ParameterExpression;
import org.jspecify.annotations.Nullable;

/** A parameter. Those with the same name are one, and each without a name is its own. */
final class ParameterNode<X> extends ExpressionNode<X> implements ParameterExpression<X> {
  private final @Nullable String name;

  ParameterNode(Class<X> type, @Nullable String name) {
    super(type);
    this.name = name;
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    return new Syntax.Parameter(writer.label(this), javaType);
  }

  @Override
  public @Nullable String getName() {
    return name;
  }

  @Override
  public @Nullable Integer getPosition() {
    return null;
  }

  @Override
  public Class<X> getParameterType() {
    return getJavaType();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || name != null && other instanceof ParameterNode<?> that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name != null ? name.hashCode() : System.identityHashCode(this);
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.function.Casts;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** An expression of any kind. */
abstract class ExpressionNode<X> extends SelectionNode<X> implements Expression<X> {
  ExpressionNode(Class<?> javaType) {
    super(javaType);
  }

  static ExpressionNode<?> of(@Nullable Expression<?> expression) {
    return own(expression, ExpressionNode.class);
  }

  /** Writes this. Its parts go through {@link StatementWriter#write}, which limits their depth. */
  abstract Syntax syntax(StatementWriter writer);

  @Override
  Syntax selected(StatementWriter writer) {
    return writer.write(this);
  }

  @Override
  public Predicate isNull() {
    return PredicateNode.of(writer -> new Syntax.IsNull(writer.write(this)));
  }

  @Override
  public Predicate isNotNull() {
    return PredicateNode.of(writer -> new Syntax.Not(new Syntax.IsNull(writer.write(this))));
  }

  @Override
  public Predicate equalTo(Expression<?> value) {
    return PredicateNode.compare(this, Operator.EQUAL, value);
  }

  @Override
  public Predicate equalTo(Object value) {
    return PredicateNode.compare(this, Operator.EQUAL, value);
  }

  @Override
  public Predicate notEqualTo(Expression<?> value) {
    return PredicateNode.compare(this, Operator.NOT_EQUAL, value);
  }

  @Override
  public Predicate notEqualTo(Object value) {
    return PredicateNode.compare(this, Operator.NOT_EQUAL, value);
  }

  @Override
  public Predicate in(Object... values) {
    return new InNode<X>(this).add(values);
  }

  @Override
  public Predicate in(Expression<?>... values) {
    return new InNode<X>(this).add(values);
  }

  @Override
  public Predicate in(Collection<?> values) {
    return new InNode<X>(this).add(values);
  }

  @Override
  public Predicate in(Expression<Collection<?>> values) {
    return new InNode<X>(this).add(values);
  }

  /**
   * A number or a time keeps its value until it is selected. Between text, enums and other types we
   * convert, as a database does on its own.
   */
  @Override
  public <Y> Expression<Y> as(Class<Y> type) {
    Class<?> target = Constructors.boxed(type);
    boolean crosses = javaType == String.class || target == String.class || javaType.isEnum();
    return crosses && Casts.isPossible(javaType, target) && !target.isAssignableFrom(javaType)
        ? cast(type)
        : Operation.declared(type, writer -> writer.write(this));
  }

  @Override
  public <Y> Expression<Y> cast(Class<Y> type) {
    return Operation.of(type, writer -> new Syntax.Cast(writer.write(this), type));
  }
}

package dev.kindred.jpa.criteria;

import static java.util.Objects.requireNonNull;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The test that an expression is among some others. */
final class InNode<T> extends PredicateNode implements CriteriaBuilder.In<T> {
  private final Expression<? extends T> tested;
  private final List<Expression<?>> expressions = new ArrayList<>();

  /** These are lifted out as one, so that their number does not change the statement. */
  private final List<Object> values = new ArrayList<>();

  InNode(Expression<? extends T> tested) {
    this.tested = given(tested, "An expression");
  }

  /** Adds an expression or a value, or all those of a collection or an array. */
  InNode<T> add(@Nullable Object items) {
    elements(items).forEach(item -> elements(item).forEach(this::addOne));
    return this;
  }

  private Collection<?> elements(@Nullable Object items) {
    if (items instanceof Collection<?> many) {
      return many;
    } else if (items != null
        && items.getClass().isArray()
        && !tested.getJavaType().equals(items.getClass())) {
      return IntStream.range(0, Array.getLength(items)).mapToObj(i -> Array.get(items, i)).toList();
    }
    return Collections.singleton(items);
  }

  private void addOne(@Nullable Object item) {
    ExpressionNode<?> operand = ValueNode.operand(item, tested);
    if (operand instanceof ValueNode<?> literal
        && !literal.isConstant()
        && !(literal.value instanceof Collection)) {
      values.add(requireNonNull(literal.value));
    } else {
      expressions.add(operand);
    }
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    Syntax value = writer.write(tested);
    List<Syntax> items = writer.writeAll(expressions);
    if (!values.isEmpty()) {
      items.add(writer.lift(List.copyOf(values), Object.class));
    }
    return new Syntax.In(value, items);
  }

  @Override
  @SuppressWarnings("unchecked") // An expression only gives values, so one of a subtype will do.
  public Expression<T> getExpression() {
    return (Expression<T>) tested;
  }

  @Override
  public CriteriaBuilder.In<T> value(T value) {
    return add(value);
  }

  @Override
  public CriteriaBuilder.In<T> value(Expression<? extends T> value) {
    return add(value);
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that gives one of several results, and has the class that holds them all. */
abstract class ChoiceNode<R> extends ExpressionNode<R> {
  private boolean typed;

  private ChoiceNode() {
    super(Object.class);
  }

  /** Returns a further result as an expression. */
  final Expression<?> result(@Nullable Object given) {
    ExpressionNode<?> result = ValueNode.operand(given);
    if (given != null) {
      javaType = typed ? Operation.wider(javaType, result.javaType) : result.javaType;
      typed = true;
    }
    return result;
  }

  /** The first result that is not null. */
  static final class FirstValue<R> extends ChoiceNode<R> implements CriteriaBuilder.Coalesce<R> {
    private final List<Expression<?>> results = new ArrayList<>();

    FirstValue<R> add(@Nullable Object value) {
      results.add(result(value));
      return this;
    }

    @Override
    Syntax syntax(StatementWriter writer) {
      if (results.isEmpty()) {
        writer.refuse("A coalesce has no values; call value()");
      }
      return new Syntax.Coalesce(writer.writeAll(results));
    }

    @Override
    public FirstValue<R> value(R value) {
      return add(value);
    }

    @Override
    public FirstValue<R> value(Expression<? extends R> value) {
      return add(value);
    }
  }

  /** The result of the first condition that holds. */
  abstract static class Branches<R> extends ChoiceNode<R> {
    private final List<Expression<Boolean>> conditions = new ArrayList<>();
    private final List<Expression<?>> results = new ArrayList<>();
    private Expression<?> fallback = new ValueNode<>(null);

    final void add(Expression<Boolean> condition, @Nullable Object result) {
      conditions.add(condition);
      results.add(result(result));
    }

    @Override
    final Syntax syntax(StatementWriter writer) {
      List<Syntax.When> branches = new ArrayList<>();
      for (int i = 0; i < conditions.size(); i++) {
        branches.add(
            new Syntax.When(writer.write(conditions.get(i)), writer.write(results.get(i))));
      }
      return branches.isEmpty()
          ? writer.write(fallback)
          : new Syntax.Case(branches, writer.write(fallback));
    }

    public Expression<R> otherwise(R result) {
      fallback = result(result);
      return this;
    }

    public Expression<R> otherwise(Expression<? extends R> result) {
      fallback = result(result);
      return this;
    }
  }

  /** A CASE over conditions. */
  static final class Searched<R> extends Branches<R> implements CriteriaBuilder.Case<R> {
    @Override
    public Searched<R> when(Expression<Boolean> condition, R result) {
      add(condition, result);
      return this;
    }

    @Override
    public Searched<R> when(Expression<Boolean> condition, Expression<? extends R> result) {
      add(condition, result);
      return this;
    }
  }

  /** A CASE over the values of one expression. */
  static final class Simple<C, R> extends Branches<R> implements CriteriaBuilder.SimpleCase<C, R> {
    private final Expression<? extends C> subject;

    Simple(Expression<? extends C> subject) {
      this.subject = subject;
    }

    private Simple<C, R> branch(@Nullable Object value, @Nullable Object result) {
      add(PredicateNode.compare(subject, Operator.EQUAL, value), result);
      return this;
    }

    @Override
    @SuppressWarnings("unchecked") // An expression only gives values, so one of a subtype will do.
    public Expression<C> getExpression() {
      return (Expression<C>) subject;
    }

    @Override
    public Simple<C, R> when(C value, R result) {
      return branch(value, result);
    }

    @Override
    public Simple<C, R> when(C value, Expression<? extends R> result) {
      return branch(value, result);
    }

    @Override
    public Simple<C, R> when(Expression<? extends C> value, R result) {
      return branch(value, result);
    }

    @Override
    public Simple<C, R> when(Expression<? extends C> value, Expression<? extends R> result) {
      return branch(value, result);
    }
  }
}

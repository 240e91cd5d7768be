package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A condition. Unless it is a {@link Junction}, it counts as a conjunction without conjuncts. */
abstract class PredicateNode extends ExpressionNode<Boolean> implements Predicate {
  PredicateNode() {
    super(Boolean.class);
  }

  static Predicate of(Function<StatementWriter, Syntax> writing) {
    return new PredicateNode() {
      @Override
      Syntax syntax(StatementWriter writer) {
        return writing.apply(writer);
      }
    };
  }

  /** Returns the test that a boolean expression is true. */
  static Predicate holds(Expression<Boolean> condition) {
    return of(condition) instanceof Predicate predicate
        ? predicate
        : compare(condition, Operator.EQUAL, true);
  }

  /** Returns a WHERE, HAVING or ON clause, or null for none. */
  static @Nullable Predicate clause(@Nullable Expression<Boolean> condition) {
    return condition == null ? null : holds(condition);
  }

  static @Nullable Predicate clause(@Nullable List<Predicate> conjuncts) {
    if (conjuncts == null || conjuncts.isEmpty()) {
      return null;
    }
    return conjuncts.size() == 1
        ? clause(conjuncts.get(0))
        : new Junction(BooleanOperator.AND, conjuncts);
  }

  static @Nullable Predicate clause(Predicate @Nullable [] conjuncts) {
    return conjuncts == null ? null : clause(Arrays.asList(conjuncts));
  }

  /** Returns a comparison with an expression or a value. */
  static Predicate compare(Expression<?> left, Operator operator, @Nullable Object right) {
    Expression<?> operand = ValueNode.operand(right, left);
    return of(
        writer -> {
          Syntax first = writer.write(left);
          Syntax second = writer.write(operand);
          return first instanceof Syntax.Quantified
              ? new Syntax.Compare(second, operator.mirrored(), first)
              : new Syntax.Compare(first, operator, second);
        });
  }

  @Override
  public BooleanOperator getOperator() {
    return BooleanOperator.AND;
  }

  @Override
  public boolean isNegated() {
    return false;
  }

  @Override
  public List<Expression<Boolean>> getExpressions() {
    return new ArrayList<>();
  }

  @Override
  public Predicate not() {
    return new Negation(this);
  }

  private static final class Negation extends PredicateNode {
    private final PredicateNode negated;

    Negation(PredicateNode negated) {
      this.negated = negated;
    }

    @Override
    Syntax syntax(StatementWriter writer) {
      return new Syntax.Not(writer.write(negated));
    }

    @Override
    public BooleanOperator getOperator() {
      return negated.getOperator();
    }

    @Override
    public boolean isNegated() {
      return true;
    }

    @Override
    public List<Expression<Boolean>> getExpressions() {
      return negated.getExpressions();
    }

    @Override
    public Predicate not() {
      return negated;
    }
  }
}

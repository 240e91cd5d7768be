package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A conjunction or a disjunction. */
final class Junction extends PredicateNode {
  private final BooleanOperator operator;
  private final List<Expression<Boolean>> parts;

  Junction(BooleanOperator operator, List<? extends Expression<Boolean>> parts) {
    parts.forEach(ExpressionNode::of);
    this.operator = operator;
    this.parts = List.copyOf(parts);
  }

  /**
   * Applications join conditions two at a time in a loop, so a chain of any length is made flat.
   */
  @Override
  Syntax syntax(StatementWriter writer) {
    List<Syntax> flat = new ArrayList<>();
    Deque<Expression<Boolean>> waiting = new ArrayDeque<>(parts);
    while (!waiting.isEmpty()) {
      Expression<Boolean> next = waiting.pop();
      if (next instanceof Junction inner
          && (inner.operator == operator || inner.parts.size() == 1)) {
        writer.size.add(1);
        for (int i = inner.parts.size() - 1; i >= 0; i--) {
          waiting.push(inner.parts.get(i));
        }
      } else {
        flat.add(writer.write(next));
      }
    }
    return operator == BooleanOperator.AND ? new Syntax.And(flat) : new Syntax.Or(flat);
  }

  @Override
  public BooleanOperator getOperator() {
    return operator;
  }

  @Override
  public List<Expression<Boolean>> getExpressions() {
    return new ArrayList<>(parts);
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.tree.SetOperator;
import jakarta.persistence.Tuple;
import jakarta.persistence.criteria.CriteriaSelect;
import java.util.List;

/**
 * The union, intersection or difference of two queries. Its results have the form of the first's.
 */
final class SetOperation<T> implements CriteriaSelect<T>, StatementNode {
  private final SetOperator operator;
  private final boolean all;
  private final StatementNode left;
  private final StatementNode right;

  SetOperation(SetOperator operator, boolean all, CriteriaSelect<?> left, CriteriaSelect<?> right) {
    this.operator = operator;
    this.all = all;
    this.left = SelectionNode.own(left, StatementNode.class);
    this.right = SelectionNode.own(right, StatementNode.class);
  }

  @Override
  public Statement statement(StatementWriter writer) {
    writer.size.enter();
    Statement both =
        new Statement.Compound(
            operator,
            all,
            (Statement.Query) left.statement(writer),
            (Statement.Query) right.statement(writer),
            Statement.Page.ALL);
    writer.size.leave();
    return both;
  }

  /** The second query may widen a single value, so only a tuple or an array is prescribed. */
  @Override
  public Class<?> resultClass() {
    Class<?> first = left.resultClass();
    return first == Tuple.class || first.isArray() ? first : Object.class;
  }

  @Override
  public List<? extends SelectionNode<?>> items() {
    return left.items();
  }
}

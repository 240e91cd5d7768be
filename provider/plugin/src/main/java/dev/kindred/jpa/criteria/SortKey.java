package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Nulls;
import jakarta.persistence.criteria.Order;

/** An expression that results are ordered by. */
record SortKey(Expression<?> getExpression, boolean isAscending, Nulls getNullPrecedence)
    implements Order {
  @Override
  public Order reverse() {
    return new SortKey(getExpression, !isAscending, getNullPrecedence);
  }

  static Statement.Order write(Order order, StatementWriter writer) {
    Nulls nulls = order.getNullPrecedence();
    return new Statement.Order(
        writer.writeKey(order.getExpression()),
        !order.isAscending(),
        nulls == Nulls.FIRST || nulls == Nulls.LAST ? nulls == Nulls.FIRST : null);
  }
}

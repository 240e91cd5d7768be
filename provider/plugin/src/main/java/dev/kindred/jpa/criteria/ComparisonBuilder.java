package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Operator;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import org.jspecify.annotations.Nullable;

/** The methods of {@code CriteriaBuilder} that compare values. */
interface ComparisonBuilder extends CriteriaBuilder {
  private static Predicate within(
      Expression<?> value, @Nullable Object least, @Nullable Object greatest) {
    Expression<?> from = ValueNode.operand(least, value);
    Expression<?> to = ValueNode.operand(greatest, value);
    return PredicateNode.of(
        writer ->
            Syntax.between(writer.writeRepeated(value), writer.write(from), writer.write(to)));
  }

  @Override
  default Predicate isNull(Expression<?> x) {
    return x.isNull();
  }

  @Override
  default Predicate isNotNull(Expression<?> x) {
    return x.isNotNull();
  }

  @Override
  default Predicate equal(Expression<?> x, Expression<?> y) {
    return PredicateNode.compare(x, Operator.EQUAL, y);
  }

  @Override
  default Predicate equal(Expression<?> x, Object y) {
    return PredicateNode.compare(x, Operator.EQUAL, y);
  }

  @Override
  default Predicate notEqual(Expression<?> x, Expression<?> y) {
    return PredicateNode.compare(x, Operator.NOT_EQUAL, y);
  }

  @Override
  default Predicate notEqual(Expression<?> x, Object y) {
    return PredicateNode.compare(x, Operator.NOT_EQUAL, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate greaterThan(
      Expression<? extends Y> x, Expression<? extends Y> y) {
    return PredicateNode.compare(x, Operator.GREATER_THAN, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate greaterThan(Expression<? extends Y> x, Y y) {
    return PredicateNode.compare(x, Operator.GREATER_THAN, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate greaterThanOrEqualTo(
      Expression<? extends Y> x, Expression<? extends Y> y) {
    return PredicateNode.compare(x, Operator.AT_LEAST, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate greaterThanOrEqualTo(
      Expression<? extends Y> x, Y y) {
    return PredicateNode.compare(x, Operator.AT_LEAST, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate lessThan(
      Expression<? extends Y> x, Expression<? extends Y> y) {
    return PredicateNode.compare(x, Operator.LESS_THAN, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate lessThan(Expression<? extends Y> x, Y y) {
    return PredicateNode.compare(x, Operator.LESS_THAN, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate lessThanOrEqualTo(
      Expression<? extends Y> x, Expression<? extends Y> y) {
    return PredicateNode.compare(x, Operator.AT_MOST, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate lessThanOrEqualTo(
      Expression<? extends Y> x, Y y) {
    return PredicateNode.compare(x, Operator.AT_MOST, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate between(
      Expression<? extends Y> v, Expression<? extends Y> x, Expression<? extends Y> y) {
    return within(v, x, y);
  }

  @Override
  default <Y extends Comparable<? super Y>> Predicate between(Expression<? extends Y> v, Y x, Y y) {
    return within(v, x, y);
  }

  @Override
  default Predicate gt(Expression<? extends Number> x, Expression<? extends Number> y) {
    return PredicateNode.compare(x, Operator.GREATER_THAN, y);
  }

  @Override
  default Predicate gt(Expression<? extends Number> x, Number y) {
    return PredicateNode.compare(x, Operator.GREATER_THAN, y);
  }

  @Override
  default Predicate ge(Expression<? extends Number> x, Expression<? extends Number> y) {
    return PredicateNode.compare(x, Operator.AT_LEAST, y);
  }

  @Override
  default Predicate ge(Expression<? extends Number> x, Number y) {
    return PredicateNode.compare(x, Operator.AT_LEAST, y);
  }

  @Override
  default Predicate lt(Expression<? extends Number> x, Expression<? extends Number> y) {
    return PredicateNode.compare(x, Operator.LESS_THAN, y);
  }

  @Override
  default Predicate lt(Expression<? extends Number> x, Number y) {
    return PredicateNode.compare(x, Operator.LESS_THAN, y);
  }

  @Override
  default Predicate le(Expression<? extends Number> x, Expression<? extends Number> y) {
    return PredicateNode.compare(x, Operator.AT_MOST, y);
  }

  @Override
  default Predicate le(Expression<? extends Number> x, Number y) {
    return PredicateNode.compare(x, Operator.AT_MOST, y);
  }

  @Override
  default <T> In<T> in(Expression<? extends T> expression) {
    return new InNode<>(expression);
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.ScalarFunction;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The methods of {@code CriteriaBuilder} that compute numbers and aggregates. */
interface NumberBuilder extends CriteriaBuilder {

  @Override
  default <N extends Number> Expression<Double> avg(Expression<N> x) {
    return Operation.aggregate(Double.class, Aggregator.AVG, false, x);
  }

  @Override
  default <N extends Number> Expression<N> sum(Expression<N> x) {
    return Operation.aggregate(x.getJavaType(), Aggregator.SUM, false, x);
  }

  @Override
  default Expression<Long> sumAsLong(Expression<Integer> x) {
    return Operation.aggregate(Long.class, Aggregator.SUM, false, x);
  }

  @Override
  default Expression<Double> sumAsDouble(Expression<Float> x) {
    return Operation.aggregate(Double.class, Aggregator.SUM, false, x);
  }

  @Override
  default <N extends Number> Expression<N> max(Expression<N> x) {
    return Operation.aggregate(x.getJavaType(), Aggregator.MAX, false, x);
  }

  @Override
  default <N extends Number> Expression<N> min(Expression<N> x) {
    return Operation.aggregate(x.getJavaType(), Aggregator.MIN, false, x);
  }

  @Override
  default <X extends Comparable<? super X>> Expression<X> greatest(Expression<X> x) {
    return Operation.aggregate(x.getJavaType(), Aggregator.MAX, false, x);
  }

  @Override
  default <X extends Comparable<? super X>> Expression<X> least(Expression<X> x) {
    return Operation.aggregate(x.getJavaType(), Aggregator.MIN, false, x);
  }

  @Override
  default Expression<Long> count(Expression<?> x) {
    return Operation.aggregate(Long.class, Aggregator.COUNT, false, x);
  }

  @Override
  default Expression<Long> countDistinct(Expression<?> x) {
    return Operation.aggregate(Long.class, Aggregator.COUNT, true, x);
  }

  @Override
  default Expression<Integer> sign(Expression<? extends Number> x) {
    return Operation.call(ScalarFunction.SIGN, x);
  }

  @Override
  default <N extends Number> Expression<N> neg(Expression<N> x) {
    return Operation.call(ScalarFunction.NEGATE, x);
  }

  @Override
  default <N extends Number> Expression<N> abs(Expression<N> x) {
    return Operation.call(ScalarFunction.ABS, x);
  }

  @Override
  default <N extends Number> Expression<N> ceiling(Expression<N> x) {
    return Operation.call(ScalarFunction.CEILING, x);
  }

  @Override
  default <N extends Number> Expression<N> floor(Expression<N> x) {
    return Operation.call(ScalarFunction.FLOOR, x);
  }

  @Override
  default <N extends Number> Expression<N> sum(
      Expression<? extends N> x, Expression<? extends N> y) {
    return Operation.call(ScalarFunction.ADD, x, y);
  }

  @Override
  default <N extends Number> Expression<N> sum(Expression<? extends N> x, N y) {
    return Operation.call(ScalarFunction.ADD, x, y);
  }

  @Override
  default <N extends Number> Expression<N> sum(N x, Expression<? extends N> y) {
    return Operation.call(ScalarFunction.ADD, x, y);
  }

  @Override
  default <N extends Number> Expression<N> prod(
      Expression<? extends N> x, Expression<? extends N> y) {
    return Operation.call(ScalarFunction.MULTIPLY, x, y);
  }

  @Override
  default <N extends Number> Expression<N> prod(Expression<? extends N> x, N y) {
    return Operation.call(ScalarFunction.MULTIPLY, x, y);
  }

  @Override
  default <N extends Number> Expression<N> prod(N x, Expression<? extends N> y) {
    return Operation.call(ScalarFunction.MULTIPLY, x, y);
  }

  @Override
  default <N extends Number> Expression<N> diff(
      Expression<? extends N> x, Expression<? extends N> y) {
    return Operation.call(ScalarFunction.SUBTRACT, x, y);
  }

  @Override
  default <N extends Number> Expression<N> diff(Expression<? extends N> x, N y) {
    return Operation.call(ScalarFunction.SUBTRACT, x, y);
  }

  @Override
  default <N extends Number> Expression<N> diff(N x, Expression<? extends N> y) {
    return Operation.call(ScalarFunction.SUBTRACT, x, y);
  }

  @Override
  default Expression<Number> quot(Expression<? extends Number> x, Expression<? extends Number> y) {
    return Operation.call(ScalarFunction.DIVIDE, x, y);
  }

  @Override
  default Expression<Number> quot(Expression<? extends Number> x, Number y) {
    return Operation.call(ScalarFunction.DIVIDE, x, y);
  }

  @Override
  default Expression<Number> quot(Number x, Expression<? extends Number> y) {
    return Operation.call(ScalarFunction.DIVIDE, x, y);
  }

  @Override
  default Expression<Integer> mod(Expression<Integer> x, Expression<Integer> y) {
    return Operation.call(ScalarFunction.MOD, x, y);
  }

  @Override
  default Expression<Integer> mod(Expression<Integer> x, Integer y) {
    return Operation.call(ScalarFunction.MOD, x, y);
  }

  @Override
  default Expression<Integer> mod(Integer x, Expression<Integer> y) {
    return Operation.call(ScalarFunction.MOD, x, y);
  }

  @Override
  default Expression<Double> sqrt(Expression<? extends Number> x) {
    return Operation.call(ScalarFunction.SQRT, x);
  }

  @Override
  default Expression<Double> exp(Expression<? extends Number> x) {
    return Operation.call(ScalarFunction.EXP, x);
  }

  @Override
  default Expression<Double> ln(Expression<? extends Number> x) {
    return Operation.call(ScalarFunction.LN, x);
  }

  @Override
  default Expression<Double> power(Expression<? extends Number> x, Expression<? extends Number> y) {
    return Operation.call(ScalarFunction.POWER, x, y);
  }

  @Override
  default Expression<Double> power(Expression<? extends Number> x, Number y) {
    return Operation.call(ScalarFunction.POWER, x, y);
  }

  @Override
  default <T extends Number> Expression<T> round(Expression<T> x, Integer n) {
    return Operation.call(ScalarFunction.ROUND, x, n);
  }

  @Override
  default Expression<Long> toLong(Expression<? extends Number> number) {
    return number.cast(Long.class);
  }

  @Override
  default Expression<Integer> toInteger(Expression<? extends Number> number) {
    return number.cast(Integer.class);
  }

  @Override
  default Expression<Float> toFloat(Expression<? extends Number> number) {
    return number.cast(Float.class);
  }

  @Override
  default Expression<Double> toDouble(Expression<? extends Number> number) {
    return number.cast(Double.class);
  }

  @Override
  default Expression<BigDecimal> toBigDecimal(Expression<? extends Number> number) {
    return number.cast(BigDecimal.class);
  }

  @Override
  default Expression<BigInteger> toBigInteger(Expression<? extends Number> number) {
    return number.cast(BigInteger.class);
  }
}

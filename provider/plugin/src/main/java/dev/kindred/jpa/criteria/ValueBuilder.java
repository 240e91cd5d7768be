package dev.kindred.jpa.criteria;

import dev.kindred.query.jpql.JpqlFunctions;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.ParameterExpression;
import jakarta.persistence.criteria.TemporalField;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@code CriteriaBuilder} that make literals, parameters, times, choices and calls
 * by name.
 */
interface ValueBuilder extends CriteriaBuilder {
  private static <T> Expression<T> now(Class<T> type) {
    return Operation.of(type, writer -> new Syntax.Now(type));
  }

  private static <T> Expression<T> nullIf(Expression<?> value, @Nullable Object other) {
    Expression<?> unwanted = ValueNode.operand(other, value);
    return Operation.of(
        value.getJavaType(),
        writer -> Syntax.nullIf(writer.writeRepeated(value), writer.write(unwanted)));
  }

  @Override
  default <T> Expression<T> literal(T value) {
    if (value == null) {
      throw new IllegalArgumentException("A literal cannot be null; use nullLiteral().");
    }
    return new ValueNode<>(value);
  }

  @Override
  default <T> Expression<T> nullLiteral(Class<T> resultClass) {
    return Operation.declared(resultClass, writer -> new Syntax.Constant(null));
  }

  @Override
  default <T> ParameterExpression<T> parameter(Class<T> paramClass) {
    return new ParameterNode<>(paramClass, null);
  }

  @Override
  default <T> ParameterExpression<T> parameter(Class<T> paramClass, String name) {
    return new ParameterNode<>(paramClass, name);
  }

  @Override
  default <C extends Collection<?>> Expression<Integer> size(Expression<C> collection) {
    return Operation.aspect(Integer.class, Syntax.Aspect.SIZE, collection);
  }

  @Override
  default <C extends Collection<?>> Expression<Integer> size(C collection) {
    return literal(collection.size());
  }

  @Override
  default <V, M extends Map<?, V>> Expression<Collection<V>> values(M map) {
    return new ValueNode<>(map.values());
  }

  @Override
  default <K, M extends Map<K, ?>> Expression<Set<K>> keys(M map) {
    return new ValueNode<>(map.keySet());
  }

  @Override
  default Expression<java.sql.Date> currentDate() {
    return now(java.sql.Date.class);
  }

  @Override
  default Expression<java.sql.Timestamp> currentTimestamp() {
    return now(java.sql.Timestamp.class);
  }

  @Override
  default Expression<java.sql.Time> currentTime() {
    return now(java.sql.Time.class);
  }

  @Override
  default Expression<LocalDate> localDate() {
    return now(LocalDate.class);
  }

  @Override
  default Expression<LocalDateTime> localDateTime() {
    return now(LocalDateTime.class);
  }

  @Override
  default Expression<LocalTime> localTime() {
    return now(LocalTime.class);
  }

  @Override
  default <N, T extends Temporal> Expression<N> extract(
      TemporalField<N, T> field, Expression<T> temporal) {
    return Operation.call(JpqlFunctions.timeField(field.toString()), temporal);
  }

  @Override
  default <Y> Expression<Y> coalesce(Expression<? extends Y> x, Expression<? extends Y> y) {
    return new ChoiceNode.FirstValue<Y>().add(x).add(y);
  }

  @Override
  default <Y> Expression<Y> coalesce(Expression<? extends Y> x, Y y) {
    return new ChoiceNode.FirstValue<Y>().add(x).add(y);
  }

  @Override
  default <Y> Expression<Y> nullif(Expression<Y> x, Expression<?> y) {
    return nullIf(x, y);
  }

  @Override
  default <Y> Expression<Y> nullif(Expression<Y> x, Y y) {
    return nullIf(x, y);
  }

  @Override
  default <T> Coalesce<T> coalesce() {
    return new ChoiceNode.FirstValue<>();
  }

  @Override
  default <C, R> SimpleCase<C, R> selectCase(Expression<? extends C> expression) {
    return new ChoiceNode.Simple<>(expression);
  }

  @Override
  default <R> Case<R> selectCase() {
    return new ChoiceNode.Searched<>();
  }

  @Override
  default <T> Expression<T> function(String name, Class<T> type, Expression<?>... args) {
    List<Expression<?>> arguments = Arrays.asList(args.clone());
    if ("nullif".equalsIgnoreCase(name) && args.length == 2) {
      return nullIf(args[0], args[1]);
    }
    return Operation.declared(type, writer -> JpqlFunctions.call(name, writer.writeAll(arguments)));
  }
}

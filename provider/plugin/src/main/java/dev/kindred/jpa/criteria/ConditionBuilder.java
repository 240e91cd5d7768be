package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Subquery;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@code CriteriaBuilder} that combine conditions, and test collections and
 * subqueries.
 */
interface ConditionBuilder extends CriteriaBuilder {
  private static Predicate memberOf(@Nullable Object element, Expression<?> collection) {
    Expression<?> wanted = ValueNode.operand(element);
    return PredicateNode.of(
        writer -> new Syntax.MemberOf(writer.write(wanted), writer.write(collection)));
  }

  @Override
  default Predicate exists(Subquery<?> subquery) {
    return PredicateNode.of(writer -> new Syntax.Exists(SubqueryNode.query(subquery, writer)));
  }

  @Override
  default <Y> Expression<Y> all(Subquery<Y> subquery) {
    return Operation.of(
        subquery.getJavaType(),
        writer -> new Syntax.Quantified(true, SubqueryNode.query(subquery, writer)));
  }

  @Override
  default <Y> Expression<Y> some(Subquery<Y> subquery) {
    return any(subquery);
  }

  @Override
  default <Y> Expression<Y> any(Subquery<Y> subquery) {
    return Operation.of(
        subquery.getJavaType(),
        writer -> new Syntax.Quantified(false, SubqueryNode.query(subquery, writer)));
  }

  @Override
  default Predicate and(Expression<Boolean> x, Expression<Boolean> y) {
    return new Junction(Predicate.BooleanOperator.AND, Arrays.asList(x, y));
  }

  @Override
  default Predicate and(Predicate... restrictions) {
    return new Junction(Predicate.BooleanOperator.AND, Arrays.asList(restrictions));
  }

  @Override
  default Predicate and(List<Predicate> restrictions) {
    return new Junction(Predicate.BooleanOperator.AND, restrictions);
  }

  @Override
  default Predicate or(Expression<Boolean> x, Expression<Boolean> y) {
    return new Junction(Predicate.BooleanOperator.OR, Arrays.asList(x, y));
  }

  @Override
  default Predicate or(Predicate... restrictions) {
    return new Junction(Predicate.BooleanOperator.OR, Arrays.asList(restrictions));
  }

  @Override
  default Predicate or(List<Predicate> restrictions) {
    return new Junction(Predicate.BooleanOperator.OR, restrictions);
  }

  @Override
  default Predicate not(Expression<Boolean> restriction) {
    return PredicateNode.holds(restriction).not();
  }

  @Override
  default Predicate conjunction() {
    return and(List.of());
  }

  @Override
  default Predicate disjunction() {
    return or(List.of());
  }

  @Override
  default Predicate isTrue(Expression<Boolean> x) {
    return PredicateNode.holds(x);
  }

  @Override
  default Predicate isFalse(Expression<Boolean> x) {
    return x instanceof Predicate ? not(x) : equal(x, false);
  }

  @Override
  default <C extends Collection<?>> Predicate isEmpty(Expression<C> collection) {
    return PredicateNode.of(writer -> new Syntax.IsEmpty(writer.write(collection)));
  }

  @Override
  default <C extends Collection<?>> Predicate isNotEmpty(Expression<C> collection) {
    return isEmpty(collection).not();
  }

  @Override
  default <E, C extends Collection<E>> Predicate isMember(
      Expression<E> elem, Expression<C> collection) {
    return memberOf(elem, collection);
  }

  @Override
  default <E, C extends Collection<E>> Predicate isMember(E elem, Expression<C> collection) {
    return memberOf(elem, collection);
  }

  @Override
  default <E, C extends Collection<E>> Predicate isNotMember(
      Expression<E> elem, Expression<C> collection) {
    return isMember(elem, collection).not();
  }

  @Override
  default <E, C extends Collection<E>> Predicate isNotMember(E elem, Expression<C> collection) {
    return isMember(elem, collection).not();
  }
}

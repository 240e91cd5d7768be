package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.AbstractQuery;
import jakarta.persistence.criteria.CollectionJoin;
import jakarta.persistence.criteria.CommonAbstractCriteria;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.ParameterExpression;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.SetJoin;
import jakarta.persistence.criteria.Subquery;
import jakarta.persistence.metamodel.EntityType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query within another. */
final class SubqueryNode<T> extends ExpressionNode<T> implements Subquery<T> {
  private final SelectClauses clauses;
  private final CommonAbstractCriteria container;
  private @Nullable Expression<T> selection;

  SubqueryNode(PathModel model, Class<T> type, CommonAbstractCriteria container) {
    super(type);
    this.clauses = new SelectClauses(model);
    this.container = container;
  }

  /** Writes a subquery for an operator that takes all its results. */
  static Statement.Query query(Subquery<?> subquery, StatementWriter writer) {
    return ((Syntax.Subquery) writer.write(subquery)).query();
  }

  @Override
  Syntax syntax(StatementWriter writer) {
    return new Syntax.Subquery(
        clauses.write(
            writer,
            selection == null ? clauses.implied(javaType) : List.of(of(selection)),
            List.of()));
  }

  @Override
  public Subquery<T> select(Expression<T> expression) {
    selection = expression;
    return this;
  }

  @Override
  public @Nullable Expression<T> getSelection() {
    return selection;
  }

  @Override
  public Class<T> getResultType() {
    return getJavaType();
  }

  @SuppressWarnings("unchecked") // A view has the class of its origin.
  private <F extends From<?, ?>> F correlated(F outer) {
    FromNode<?, ?> origin = own(outer, FromNode.class);
    FromNode<?, ?> view = origin.viewed(origin.held, new FromNode.View(origin, true));
    clauses.sources.add(view);
    return (F) view;
  }

  @Override
  public <Y> Root<Y> correlate(Root<Y> outer) {
    return correlated(outer);
  }

  @Override
  public <X, Y> Join<X, Y> correlate(Join<X, Y> outer) {
    return correlated(outer);
  }

  @Override
  public <X, Y> CollectionJoin<X, Y> correlate(CollectionJoin<X, Y> outer) {
    return correlated(outer);
  }

  @Override
  public <X, Y> SetJoin<X, Y> correlate(SetJoin<X, Y> outer) {
    return correlated(outer);
  }

  @Override
  public <X, Y> ListJoin<X, Y> correlate(ListJoin<X, Y> outer) {
    return correlated(outer);
  }

  @Override
  public <X, K, V> MapJoin<X, K, V> correlate(MapJoin<X, K, V> outer) {
    return correlated(outer);
  }

  @Override
  public Set<Join<?, ?>> getCorrelatedJoins() {
    Set<Join<?, ?>> joins = new LinkedHashSet<>();
    for (FromNode<?, ?> source : clauses.sources) {
      if (source instanceof Join<?, ?> join) {
        joins.add(join);
      }
    }
    return joins;
  }

  @Override
  public AbstractQuery<?> getParent() {
    if (container instanceof AbstractQuery<?> query) {
      return query;
    }
    throw new IllegalStateException(
        "The subquery is part of an update or a delete; call getContainingQuery().");
  }

  @Override
  public CommonAbstractCriteria getContainingQuery() {
    return container;
  }

  @Override
  public Set<ParameterExpression<?>> getParameters() {
    return StatementWriter.parametersOf(writer -> writer.write(this));
  }

  @Override
  public <X> Root<X> from(Class<X> entity) {
    return clauses.from(entity);
  }

  @Override
  public <X> Root<X> from(EntityType<X> entity) {
    return clauses.from(entity.getJavaType());
  }

  @Override
  public Set<Root<?>> getRoots() {
    return clauses.roots();
  }

  @Override
  public <U> Subquery<U> subquery(Class<U> type) {
    return new SubqueryNode<>(clauses.model, type, this);
  }

  @Override
  public <U> Subquery<U> subquery(EntityType<U> type) {
    return subquery(type.getJavaType());
  }

  @Override
  public Subquery<T> where(Expression<Boolean> condition) {
    clauses.where = PredicateNode.clause(condition);
    return this;
  }

  @Override
  public Subquery<T> where(Predicate... conditions) {
    clauses.where = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public Subquery<T> where(List<Predicate> conditions) {
    clauses.where = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public @Nullable Predicate getRestriction() {
    return clauses.where;
  }

  @Override
  public Subquery<T> having(Expression<Boolean> condition) {
    clauses.having = PredicateNode.clause(condition);
    return this;
  }

  @Override
  public Subquery<T> having(Predicate... conditions) {
    clauses.having = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public Subquery<T> having(List<Predicate> conditions) {
    clauses.having = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public @Nullable Predicate getGroupRestriction() {
    return clauses.having;
  }

  @Override
  public Subquery<T> groupBy(Expression<?>... keys) {
    return groupBy(Arrays.asList(keys));
  }

  @Override
  public Subquery<T> groupBy(List<Expression<?>> keys) {
    clauses.groupBy = new ArrayList<>(keys);
    return this;
  }

  @Override
  public List<Expression<?>> getGroupList() {
    return new ArrayList<>(clauses.groupBy);
  }

  @Override
  public Subquery<T> distinct(boolean distinct) {
    clauses.distinct = distinct;
    return this;
  }

  @Override
  public boolean isDistinct() {
    return clauses.distinct;
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.tree.SetOperator;
import jakarta.persistence.Tuple;
import jakarta.persistence.criteria.CollectionJoin;
import jakarta.persistence.criteria.CompoundSelection;
import jakarta.persistence.criteria.CriteriaDelete;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaSelect;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.Nulls;
import jakarta.persistence.criteria.Order;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import jakarta.persistence.criteria.SetJoin;
import jakarta.persistence.metamodel.Metamodel;
import java.util.Arrays;
import java.util.List;

/** The criteria builder of one factory. Safe for many threads, unlike what it makes. */
public final class KindredCriteriaBuilder
    implements ComparisonBuilder, ConditionBuilder, NumberBuilder, TextBuilder, ValueBuilder {
  private final PathModel model;

  /** Makes a builder for the classes of a unit. */
  public KindredCriteriaBuilder(Metamodel metamodel) {
    this.model = new PathModel(metamodel);
  }

  @SuppressWarnings("unchecked") // A treated root or join has the class of its origin.
  private <P> P treated(Path<?> path, Class<?> type) {
    PathNode<?> origin = SelectionNode.own(path, PathNode.class);
    return (P) origin.treat(model.entity(type));
  }

  @Override
  public CriteriaQuery<Object> createQuery() {
    return new QueryNode<>(model, Object.class);
  }

  @Override
  public <T> CriteriaQuery<T> createQuery(Class<T> resultClass) {
    return new QueryNode<>(model, resultClass);
  }

  @Override
  public CriteriaQuery<Tuple> createTupleQuery() {
    return new QueryNode<>(model, Tuple.class);
  }

  @Override
  public <T> CriteriaUpdate<T> createCriteriaUpdate(Class<T> targetEntity) {
    return new ChangeNode.Update<>(model, targetEntity);
  }

  @Override
  public <T> CriteriaDelete<T> createCriteriaDelete(Class<T> targetEntity) {
    return new ChangeNode.Delete<>(model, targetEntity);
  }

  @Override
  public <Y> CompoundSelection<Y> construct(Class<Y> resultClass, Selection<?>... selections) {
    return new CompoundNode<>(resultClass, Arrays.asList(selections));
  }

  @Override
  public CompoundSelection<Tuple> tuple(Selection<?>... selections) {
    return new CompoundNode<>(Tuple.class, Arrays.asList(selections));
  }

  @Override
  public CompoundSelection<Tuple> tuple(List<Selection<?>> selections) {
    return new CompoundNode<>(Tuple.class, selections);
  }

  @Override
  public CompoundSelection<Object[]> array(Selection<?>... selections) {
    return new CompoundNode<>(Object[].class, Arrays.asList(selections));
  }

  @Override
  public CompoundSelection<Object[]> array(List<Selection<?>> selections) {
    return new CompoundNode<>(Object[].class, selections);
  }

  @Override
  public Order asc(Expression<?> expression) {
    return new SortKey(expression, true, Nulls.NONE);
  }

  @Override
  public Order desc(Expression<?> expression) {
    return new SortKey(expression, false, Nulls.NONE);
  }

  @Override
  public Order asc(Expression<?> expression, Nulls nullPrecedence) {
    return new SortKey(expression, true, nullPrecedence);
  }

  @Override
  public Order desc(Expression<?> expression, Nulls nullPrecedence) {
    return new SortKey(expression, false, nullPrecedence);
  }

  @Override
  public <X, T, V extends T> Join<X, V> treat(Join<X, T> join, Class<V> type) {
    return treated(join, type);
  }

  @Override
  public <X, T, E extends T> CollectionJoin<X, E> treat(CollectionJoin<X, T> join, Class<E> type) {
    return treated(join, type);
  }

  @Override
  public <X, T, E extends T> SetJoin<X, E> treat(SetJoin<X, T> join, Class<E> type) {
    return treated(join, type);
  }

  @Override
  public <X, T, E extends T> ListJoin<X, E> treat(ListJoin<X, T> join, Class<E> type) {
    return treated(join, type);
  }

  @Override
  public <X, K, T, V extends T> MapJoin<X, K, V> treat(MapJoin<X, K, T> join, Class<V> type) {
    return treated(join, type);
  }

  @Override
  public <X, T extends X> Path<T> treat(Path<X> path, Class<T> type) {
    return treated(path, type);
  }

  @Override
  public <X, T extends X> Root<T> treat(Root<X> root, Class<T> type) {
    return treated(root, type);
  }

  @Override
  public <T> CriteriaSelect<T> union(
      CriteriaSelect<? extends T> left, CriteriaSelect<? extends T> right) {
    return new SetOperation<>(SetOperator.UNION, false, left, right);
  }

  @Override
  public <T> CriteriaSelect<T> unionAll(
      CriteriaSelect<? extends T> left, CriteriaSelect<? extends T> right) {
    return new SetOperation<>(SetOperator.UNION, true, left, right);
  }

  @Override
  public <T> CriteriaSelect<T> intersect(
      CriteriaSelect<? super T> left, CriteriaSelect<? super T> right) {
    return new SetOperation<>(SetOperator.INTERSECT, false, left, right);
  }

  @Override
  public <T> CriteriaSelect<T> intersectAll(
      CriteriaSelect<? super T> left, CriteriaSelect<? super T> right) {
    return new SetOperation<>(SetOperator.INTERSECT, true, left, right);
  }

  @Override
  public <T> CriteriaSelect<T> except(CriteriaSelect<T> left, CriteriaSelect<?> right) {
    return new SetOperation<>(SetOperator.EXCEPT, false, left, right);
  }

  @Override
  public <T> CriteriaSelect<T> exceptAll(CriteriaSelect<T> left, CriteriaSelect<?> right) {
    return new SetOperation<>(SetOperator.EXCEPT, true, left, right);
  }
}

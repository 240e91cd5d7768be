package dev.kindred.jpa.criteria;

import dev.kindred.plugin.mapping.value.ScalarTypes;
import dev.kindred.query.function.Casts;
import dev.kindred.query.result.Constructors;
import dev.kindred.query.syntax.Statement;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Order;
import jakarta.persistence.criteria.ParameterExpression;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Selection;
import jakarta.persistence.criteria.Subquery;
import jakarta.persistence.metamodel.EntityType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query. */
final class QueryNode<T> implements CriteriaQuery<T>, StatementNode {
  private final SelectClauses clauses;
  private final Class<T> resultType;
  private @Nullable SelectionNode<?> selection;
  private List<Order> orders = List.of();

  QueryNode(PathModel model, Class<T> resultType) {
    this.clauses = new SelectClauses(model);
    this.resultType = SelectionNode.given(resultType, "A result class");
  }

  @Override
  public Statement.Query statement(StatementWriter writer) {
    if (clauses.sources.isEmpty()) {
      writer.refuse("The query has no root; call from()");
    }
    return clauses.write(
        writer,
        selection instanceof ExpressionNode<?> only ? List.of(asResult(only)) : items(),
        orders);
  }

  /** The names of attributes have no Java types to hold a selected number to the result class. */
  private SelectionNode<?> asResult(ExpressionNode<?> only) {
    Class<?> wanted = Constructors.boxed(resultType);
    return Casts.isNumeric(wanted)
            && wanted != only.javaType
            && Casts.isNumeric(only.javaType)
            && Constructors.fit(only.javaType, wanted) < Constructors.NO_FIT
        ? ExpressionNode.of(only.as(wanted))
        : only;
  }

  @Override
  public List<? extends SelectionNode<?>> items() {
    if (selection == null) {
      return clauses.implied(resultType);
    }
    return selection instanceof CompoundNode<?> row && row.isRow() ? row.items : List.of(selection);
  }

  @Override
  public Class<?> resultClass() {
    return selection instanceof CompoundNode<?> row && row.isRow() && resultType == Object.class
        ? row.javaType
        : resultType;
  }

  @Override
  public CriteriaQuery<T> select(@Nullable Selection<? extends T> selected) {
    return choose(selected);
  }

  private CriteriaQuery<T> choose(@Nullable Selection<?> selected) {
    if (selected instanceof CompoundNode<?> compound) {
      compound.requireDistinctAliases();
    }
    selection = selected == null ? null : SelectionNode.own(selected, SelectionNode.class);
    return this;
  }

  @Override
  @Deprecated
  public CriteriaQuery<T> multiselect(Selection<?>... selections) {
    return multiselect(Arrays.asList(selections));
  }

  @Override
  @Deprecated
  public CriteriaQuery<T> multiselect(List<Selection<?>> selections) {
    if (selections.isEmpty()) {
      return choose(null);
    }
    CompoundNode<?> all =
        new CompoundNode<>(resultType == Object.class ? Object[].class : resultType, selections);
    Class<?> wanted = Constructors.boxed(resultType);
    boolean isResult =
        all.items.size() == 1
            && (wanted.isAssignableFrom(all.items.get(0).javaType)
                || ScalarTypes.of(wanted) != null);
    return choose(isResult ? all.items.get(0) : all);
  }

  @Override
  @SuppressWarnings("unchecked") // A selection only gives values, so one of a subtype will do.
  public @Nullable Selection<T> getSelection() {
    return (Selection<T>) selection;
  }

  @Override
  public Class<T> getResultType() {
    return resultType;
  }

  @Override
  public CriteriaQuery<T> orderBy(Order @Nullable ... keys) {
    return orderBy(keys == null ? null : Arrays.asList(keys));
  }

  @Override
  public CriteriaQuery<T> orderBy(@Nullable List<Order> keys) {
    orders =
        keys == null
            ? List.of()
            : keys.stream().map(key -> SelectionNode.given(key, "An order")).toList();
    return this;
  }

  @Override
  public List<Order> getOrderList() {
    return new ArrayList<>(orders);
  }

  @Override
  public Set<ParameterExpression<?>> getParameters() {
    return StatementWriter.parametersOf(this::statement);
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
  public CriteriaQuery<T> where(Expression<Boolean> condition) {
    clauses.where = PredicateNode.clause(condition);
    return this;
  }

  @Override
  public CriteriaQuery<T> where(Predicate... conditions) {
    clauses.where = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public CriteriaQuery<T> where(List<Predicate> conditions) {
    clauses.where = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public @Nullable Predicate getRestriction() {
    return clauses.where;
  }

  @Override
  public CriteriaQuery<T> having(Expression<Boolean> condition) {
    clauses.having = PredicateNode.clause(condition);
    return this;
  }

  @Override
  public CriteriaQuery<T> having(Predicate... conditions) {
    clauses.having = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public CriteriaQuery<T> having(List<Predicate> conditions) {
    clauses.having = PredicateNode.clause(conditions);
    return this;
  }

  @Override
  public @Nullable Predicate getGroupRestriction() {
    return clauses.having;
  }

  @Override
  public CriteriaQuery<T> groupBy(Expression<?>... keys) {
    return groupBy(Arrays.asList(keys));
  }

  @Override
  public CriteriaQuery<T> groupBy(List<Expression<?>> keys) {
    clauses.groupBy = new ArrayList<>(keys);
    return this;
  }

  @Override
  public List<Expression<?>> getGroupList() {
    return new ArrayList<>(clauses.groupBy);
  }

  @Override
  public CriteriaQuery<T> distinct(boolean distinct) {
    clauses.distinct = distinct;
    return this;
  }

  @Override
  public boolean isDistinct() {
    return clauses.distinct;
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CommonAbstractCriteria;
import jakarta.persistence.criteria.CriteriaDelete;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.ParameterExpression;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.SingularAttribute;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bulk update or delete. It has its root from the start, so calling {@code from} is optional. */
abstract class ChangeNode<T> implements CommonAbstractCriteria, StatementNode {
  final RootNode<T> root;
  @Nullable Predicate where;

  private ChangeNode(PathModel model, Class<T> entity) {
    this.root = new RootNode<>(model, entity);
  }

  abstract Statement statement(
      StatementWriter writer, Statement.Source target, @Nullable Syntax restriction);

  /** A bulk statement has one source, so its joins and its condition go into an EXISTS. */
  @Override
  public final Statement statement(StatementWriter writer) {
    List<Statement.Source> sources = new ArrayList<>();
    root.addSources(writer, sources);
    Syntax restriction = writer.writeIfAny(where);
    return statement(
        writer,
        sources.get(0),
        sources.size() == 1
            ? restriction
            : new Syntax.Exists(
                new Statement.Select(List.of(), sources.subList(1, sources.size()), restriction)));
  }

  public Root<T> from(Class<T> entity) {
    if (entity != root.javaType) {
      throw new IllegalArgumentException(
          "The statement changes %s, so its root cannot be %s.".formatted(root.javaType, entity));
    }
    return root;
  }

  public Root<T> from(EntityType<T> entity) {
    return from(entity.getJavaType());
  }

  public Root<T> getRoot() {
    return root;
  }

  @Override
  public <U> Subquery<U> subquery(Class<U> type) {
    return new SubqueryNode<>(root.model, type, this);
  }

  @Override
  public <U> Subquery<U> subquery(EntityType<U> type) {
    return subquery(type.getJavaType());
  }

  @Override
  public @Nullable Predicate getRestriction() {
    return where;
  }

  @Override
  public Set<ParameterExpression<?>> getParameters() {
    return StatementWriter.parametersOf(this::statement);
  }

  /** A bulk delete. */
  static final class Delete<T> extends ChangeNode<T> implements CriteriaDelete<T> {
    Delete(PathModel model, Class<T> entity) {
      super(model, entity);
    }

    @Override
    Statement statement(
        StatementWriter writer, Statement.Source target, @Nullable Syntax restriction) {
      return new Statement.Delete(target, restriction);
    }

    @Override
    public CriteriaDelete<T> where(Expression<Boolean> condition) {
      where = PredicateNode.clause(condition);
      return this;
    }

    @Override
    public CriteriaDelete<T> where(Predicate... conditions) {
      where = PredicateNode.clause(conditions);
      return this;
    }
  }

  /** A bulk update. */
  static final class Update<T> extends ChangeNode<T> implements CriteriaUpdate<T> {
    private final Map<Path<?>, Expression<?>> values = new LinkedHashMap<>();

    Update(PathModel model, Class<T> entity) {
      super(model, entity);
    }

    @Override
    Statement statement(
        StatementWriter writer, Statement.Source target, @Nullable Syntax restriction) {
      if (values.isEmpty()) {
        writer.refuse("The update sets no field; call set()");
      }
      List<Statement.Assignment> assignments = new ArrayList<>();
      values.forEach(
          (field, value) ->
              assignments.add(new Statement.Assignment(writer.write(field), writer.write(value))));
      return new Statement.Update(target, false, assignments, restriction);
    }

    private CriteriaUpdate<T> assign(Path<?> field, @Nullable Object value) {
      Path<?> start = field;
      while (start instanceof AttributePath) {
        start = start.getParentPath();
      }
      if (start != root || field == root) {
        throw new IllegalArgumentException("An update can only set a field of its own root.");
      }
      values.put(field, ValueNode.operand(value, field));
      return this;
    }

    @Override
    public <Y, X extends Y> CriteriaUpdate<T> set(SingularAttribute<? super T, Y> field, X value) {
      return assign(root.get(field), value);
    }

    @Override
    public <Y> CriteriaUpdate<T> set(
        SingularAttribute<? super T, Y> field, Expression<? extends Y> value) {
      return assign(root.get(field), value);
    }

    @Override
    public <Y, X extends Y> CriteriaUpdate<T> set(Path<Y> field, X value) {
      return assign(field, value);
    }

    @Override
    public <Y> CriteriaUpdate<T> set(Path<Y> field, Expression<? extends Y> value) {
      return assign(field, value);
    }

    @Override
    public CriteriaUpdate<T> set(String field, Object value) {
      return assign(root.get(field), value);
    }

    @Override
    public CriteriaUpdate<T> where(Expression<Boolean> condition) {
      where = PredicateNode.clause(condition);
      return this;
    }

    @Override
    public CriteriaUpdate<T> where(Predicate... conditions) {
      where = PredicateNode.clause(conditions);
      return this;
    }
  }
}

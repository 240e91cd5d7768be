package dev.kindred.jpa.criteria;

import static java.util.Objects.requireNonNullElse;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Fetch;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.Bindable;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join or a fetch. Applications cast the one to the other, so each is both. */
class JoinNode<Z, X> extends FromNode<Z, X> implements Join<Z, X>, Fetch<Z, X> {
  final Link link;
  private @Nullable Predicate on;

  /**
   * How a join is reached.
   *
   * @param attribute null in the join of an entity class
   */
  record Link(
      FromNode<?, ?> parent, @Nullable Attribute<?, ?> attribute, JoinType type, boolean fetch) {}

  JoinNode(Link link, Type<?> held, @Nullable View view) {
    super(link.parent.model, held, view);
    given(link.type, "A join type");
    this.link = link;
  }

  /** Returns a join of the class that suits its attribute. */
  static JoinNode<?, ?> of(Link link, Type<?> held, @Nullable View view) {
    if (!(link.attribute instanceof PluralAttribute<?, ?, ?> plural)) {
      return new JoinNode<>(link, held, view);
    }
    return switch (plural.getCollectionType()) {
      case COLLECTION -> new PluralJoins.OfCollection<>(link, held, view);
      case SET -> new PluralJoins.OfSet<>(link, held, view);
      case LIST -> new PluralJoins.OfList<>(link, held, view);
      case MAP -> new PluralJoins.OfMap<>(link, held, view);
    };
  }

  @Override
  final FromNode<?, ?> viewed(Type<?> type, View as) {
    return of(link, type, as);
  }

  /** As with Hibernate, a join that is treated has only the members of those classes. */
  @Override
  final Statement.Source declare(StatementWriter writer) {
    Attribute<?, ?> attribute = link.attribute;
    Syntax source =
        attribute == null ? extent(held) : link.parent.field(writer, attribute.getName());
    String variable =
        writer.declare(this, attribute == null ? javaType.getSimpleName() : attribute.getName());
    List<Syntax> classes = treatedAs();
    Syntax condition = writer.writeIfAny(on);
    if (classes.size() == 1) {
      source = new Syntax.Treat(source, classes.get(0));
    } else if (!classes.isEmpty()) {
      Syntax among =
          new Syntax.Or(
              classes.stream()
                  .<Syntax>map(type -> new Syntax.InstanceOf(writer.write(this), type))
                  .toList());
      condition = condition == null ? among : new Syntax.And(List.of(among, condition));
    }
    return new Statement.Source(
        Statement.Join.valueOf(link.type.name()), link.fetch, source, variable, condition);
  }

  /** Sets the condition, which a treated view shares with its origin. */
  private void restrict(@Nullable Predicate condition) {
    if (view == null) {
      on = condition;
    } else if (view.correlated()) {
      throw new IllegalStateException(
          "A correlated join is made by the outer query; put the condition in the subquery's where().");
    } else {
      ((JoinNode<?, ?>) view.origin()).restrict(condition);
    }
  }

  /**
   * Returns the attribute, or else the entity type, as whatever a subclass's signature has for it.
   */
  @SuppressWarnings("unchecked") // The subclass was chosen by the attribute.
  final <B> B bindable() {
    return (B) requireNonNullElse(link.attribute, held);
  }

  @Override
  public Join<Z, X> on(Expression<Boolean> condition) {
    restrict(PredicateNode.clause(condition));
    return this;
  }

  @Override
  public Join<Z, X> on(Predicate... conditions) {
    restrict(PredicateNode.clause(conditions));
    return this;
  }

  @Override
  public @Nullable Predicate getOn() {
    return view == null ? on : ((JoinNode<?, ?>) view.origin()).getOn();
  }

  @Override
  public @Nullable Attribute<? super Z, ?> getAttribute() {
    return link.attribute == null ? null : bindable();
  }

  @Override
  @SuppressWarnings("unchecked") // The parent made this join with its own type.
  public From<?, Z> getParent() {
    return (From<?, Z>) link.parent;
  }

  @Override
  public JoinType getJoinType() {
    return link.type;
  }

  @Override
  public Bindable<X> getModel() {
    return bindable();
  }

  @Override
  public Path<?> getParentPath() {
    return link.parent;
  }
}

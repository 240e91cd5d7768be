package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Statement;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CollectionJoin;
import jakarta.persistence.criteria.Fetch;
import jakarta.persistence.criteria.From;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.JoinType;
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.SetJoin;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.CollectionAttribute;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.ListAttribute;
import jakarta.persistence.metamodel.ManagedType;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.PluralAttribute;
import jakarta.persistence.metamodel.SetAttribute;
import jakarta.persistence.metamodel.SingularAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A root or a join, or a view of one that is treated as a subclass or correlated into a subquery.
 */
abstract class FromNode<Z, X> extends PathNode<X> implements From<Z, X> {
  /** What this is a view of, or null if it has a variable of its own. */
  final @Nullable View view;

  private static final AtomicLong MADE = new AtomicLong();

  private final long made = MADE.getAndIncrement();

  /** The joins, the fetches and the treated views, in the order of their making. */
  private final List<FromNode<?, ?>> children = new ArrayList<>();

  /** A view that is not correlated is treated. */
  record View(FromNode<?, ?> origin, boolean correlated) {}

  FromNode(PathModel model, Type<?> held, @Nullable View view) {
    super(model, held, held.getJavaType());
    this.view = view;
  }

  static Syntax extent(Type<?> entity) {
    return new Syntax.Extent(entity.getJavaType(), true);
  }

  /** Returns a root or a join of the same class as this one. */
  abstract FromNode<?, ?> viewed(Type<?> type, View as);

  /** Declares the variable, and writes its part of the FROM clause. */
  abstract Statement.Source declare(StatementWriter writer);

  /**
   * Adds this and all that is joined to it, in the order of their making, so ON can name any
   * earlier one.
   */
  final void addSources(StatementWriter writer, List<Statement.Source> sources) {
    List<FromNode<?, ?>> all = new ArrayList<>(List.of(this));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children);
    }
    all.sort(Comparator.comparingLong(node -> node.made));
    all.stream()
        .filter(node -> node.view == null)
        .forEach(node -> sources.add(node.declare(writer)));
  }

  @Override
  final Syntax syntax(StatementWriter writer) {
    if (view == null) {
      return writer.variable(this);
    }
    Syntax origin = writer.write(view.origin);
    return view.correlated ? origin : new Syntax.Treat(origin, extent(held));
  }

  @Override
  final PathNode<?> treat(EntityType<?> type) {
    return adopt(viewed(type, new View(this, false)));
  }

  /** Returns the classes that this is treated as. */
  final List<Syntax> treatedAs() {
    return children.stream()
        .filter(child -> child.view != null)
        .map(child -> extent(child.held))
        .distinct()
        .toList();
  }

  /** Returns the first inner join or fetch of an attribute, or null. */
  final @Nullable FromNode<?, ?> innerJoin(Attribute<?, ?> attribute) {
    for (FromNode<?, ?> child : children) {
      if (child instanceof JoinNode<?, ?> join
          && join.view == null
          && attribute.equals(join.link.attribute())
          && join.link.type() == JoinType.INNER) {
        return join;
      }
    }
    return null;
  }

  /** Adds a child, and returns it as whatever the caller's signature has for its class. */
  @SuppressWarnings("unchecked") // Its class follows from the attribute that the caller names.
  private <J> J adopt(FromNode<?, ?> child) {
    children.add(child);
    return (J) child;
  }

  private <J> J attach(Attribute<?, ?> attribute, JoinType type, boolean fetch) {
    return adopt(
        JoinNode.of(
            new JoinNode.Link(this, attribute, type, fetch), PathModel.heldBy(attribute), null));
  }

  private Attribute<?, ?> joinable(String name, Class<?> form) {
    if (!(held instanceof ManagedType)) {
      throw new IllegalArgumentException(basicValue(name));
    }
    Attribute<?, ?> attribute = attribute(name);
    if (!form.isInstance(attribute)) {
      throw new IllegalArgumentException(
          "%s is a %s, not a %s; use join()."
              .formatted(attribute, attribute.getJavaType().getSimpleName(), form.getSimpleName()));
    }
    return attribute;
  }

  /** A join of an entity class has no attribute, which callers such as Spring Data ask each for. */
  @SuppressWarnings("unchecked") // A join is also a fetch.
  private <J> Set<J> attributeJoins(boolean fetches) {
    Set<J> joins = new LinkedHashSet<>();
    for (FromNode<?, ?> child : children) {
      if (child instanceof JoinNode<?, ?> join
          && join.view == null
          && join.link.attribute() != null
          && join.link.fetch() == fetches) {
        joins.add((J) join);
      }
    }
    return joins;
  }

  @Override
  public Set<Join<X, ?>> getJoins() {
    return attributeJoins(false);
  }

  @Override
  public Set<Fetch<X, ?>> getFetches() {
    return attributeJoins(true);
  }

  @Override
  public boolean isCorrelated() {
    return view != null && view.correlated;
  }

  @Override
  @SuppressWarnings("unchecked") // A correlated view has the type of its origin.
  public From<Z, X> getCorrelationParent() {
    if (view == null || !view.correlated) {
      throw new IllegalStateException("This root or join does not come from Subquery.correlate.");
    }
    return (From<Z, X>) view.origin;
  }

  @Override
  public <Y> Join<X, Y> join(Class<Y> entity) {
    return join(entity, JoinType.INNER);
  }

  @Override
  public <Y> Join<X, Y> join(Class<Y> entity, JoinType type) {
    return adopt(
        JoinNode.of(new JoinNode.Link(this, null, type, false), model.entity(entity), null));
  }

  @Override
  public <Y> Join<X, Y> join(EntityType<Y> entity) {
    return join(entity, JoinType.INNER);
  }

  @Override
  public <Y> Join<X, Y> join(EntityType<Y> entity, JoinType type) {
    return join(entity.getJavaType(), type);
  }

  @Override
  public <Y> Join<X, Y> join(SingularAttribute<? super X, Y> attribute) {
    return join(attribute, JoinType.INNER);
  }

  @Override
  public <Y> Join<X, Y> join(SingularAttribute<? super X, Y> attribute, JoinType type) {
    return attach(resolve(attribute), type, false);
  }

  @Override
  public <P, Y> Join<P, Y> join(String name) {
    return join(name, JoinType.INNER);
  }

  @Override
  public <P, Y> Join<P, Y> join(String name, JoinType type) {
    return attach(joinable(name, Attribute.class), type, false);
  }

  @Override
  public <Y> CollectionJoin<X, Y> join(CollectionAttribute<? super X, Y> attribute) {
    return join(attribute, JoinType.INNER);
  }

  @Override
  public <Y> CollectionJoin<X, Y> join(CollectionAttribute<? super X, Y> attribute, JoinType type) {
    return attach(resolve(attribute), type, false);
  }

  @Override
  public <P, Y> CollectionJoin<P, Y> joinCollection(String name) {
    return joinCollection(name, JoinType.INNER);
  }

  @Override
  public <P, Y> CollectionJoin<P, Y> joinCollection(String name, JoinType type) {
    return attach(joinable(name, CollectionAttribute.class), type, false);
  }

  @Override
  public <Y> SetJoin<X, Y> join(SetAttribute<? super X, Y> attribute) {
    return join(attribute, JoinType.INNER);
  }

  @Override
  public <Y> SetJoin<X, Y> join(SetAttribute<? super X, Y> attribute, JoinType type) {
    return attach(resolve(attribute), type, false);
  }

  @Override
  public <P, Y> SetJoin<P, Y> joinSet(String name) {
    return joinSet(name, JoinType.INNER);
  }

  @Override
  public <P, Y> SetJoin<P, Y> joinSet(String name, JoinType type) {
    return attach(joinable(name, SetAttribute.class), type, false);
  }

  @Override
  public <Y> ListJoin<X, Y> join(ListAttribute<? super X, Y> attribute) {
    return join(attribute, JoinType.INNER);
  }

  @Override
  public <Y> ListJoin<X, Y> join(ListAttribute<? super X, Y> attribute, JoinType type) {
    return attach(resolve(attribute), type, false);
  }

  @Override
  public <P, Y> ListJoin<P, Y> joinList(String name) {
    return joinList(name, JoinType.INNER);
  }

  @Override
  public <P, Y> ListJoin<P, Y> joinList(String name, JoinType type) {
    return attach(joinable(name, ListAttribute.class), type, false);
  }

  @Override
  public <K, V> MapJoin<X, K, V> join(MapAttribute<? super X, K, V> attribute) {
    return join(attribute, JoinType.INNER);
  }

  @Override
  public <K, V> MapJoin<X, K, V> join(MapAttribute<? super X, K, V> attribute, JoinType type) {
    return attach(resolve(attribute), type, false);
  }

  @Override
  public <P, K, V> MapJoin<P, K, V> joinMap(String name) {
    return joinMap(name, JoinType.INNER);
  }

  @Override
  public <P, K, V> MapJoin<P, K, V> joinMap(String name, JoinType type) {
    return attach(joinable(name, MapAttribute.class), type, false);
  }

  @Override
  public <Y> Fetch<X, Y> fetch(SingularAttribute<? super X, Y> attribute) {
    return fetch(attribute, JoinType.INNER);
  }

  @Override
  public <Y> Fetch<X, Y> fetch(SingularAttribute<? super X, Y> attribute, JoinType type) {
    return attach(resolve(attribute), type, true);
  }

  @Override
  public <Y> Fetch<X, Y> fetch(PluralAttribute<? super X, ?, Y> attribute) {
    return fetch(attribute, JoinType.INNER);
  }

  @Override
  public <Y> Fetch<X, Y> fetch(PluralAttribute<? super X, ?, Y> attribute, JoinType type) {
    return attach(resolve(attribute), type, true);
  }

  @Override
  public <P, Y> Fetch<P, Y> fetch(String name) {
    return fetch(name, JoinType.INNER);
  }

  @Override
  public <P, Y> Fetch<P, Y> fetch(String name, JoinType type) {
    return attach(joinable(name, Attribute.class), type, true);
  }
}

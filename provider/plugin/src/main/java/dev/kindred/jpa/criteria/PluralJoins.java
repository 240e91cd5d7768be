package dev.kindred.jpa.criteria;

import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CollectionJoin;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.ListJoin;
import jakarta.persistence.criteria.MapJoin;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.SetJoin;
import jakarta.persistence.metamodel.CollectionAttribute;
import jakarta.persistence.metamodel.ListAttribute;
import jakarta.persistence.metamodel.MapAttribute;
import jakarta.persistence.metamodel.SetAttribute;
import jakarta.persistence.metamodel.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The joins of collections and maps, for each of which the API has an interface. */
final class PluralJoins {
  private PluralJoins() {}

  static final class OfCollection<Z, E> extends JoinNode<Z, E> implements CollectionJoin<Z, E> {
    OfCollection(Link link, Type<?> held, @Nullable View view) {
      super(link, held, view);
    }

    @Override
    public CollectionJoin<Z, E> on(Expression<Boolean> condition) {
      super.on(condition);
      return this;
    }

    @Override
    public CollectionJoin<Z, E> on(Predicate... conditions) {
      super.on(conditions);
      return this;
    }

    @Override
    public CollectionAttribute<? super Z, E> getModel() {
      return bindable();
    }
  }

  static final class OfSet<Z, E> extends JoinNode<Z, E> implements SetJoin<Z, E> {
    OfSet(Link link, Type<?> held, @Nullable View view) {
      super(link, held, view);
    }

    @Override
    public SetJoin<Z, E> on(Expression<Boolean> condition) {
      super.on(condition);
      return this;
    }

    @Override
    public SetJoin<Z, E> on(Predicate... conditions) {
      super.on(conditions);
      return this;
    }

    @Override
    public SetAttribute<? super Z, E> getModel() {
      return bindable();
    }
  }

  static final class OfList<Z, E> extends JoinNode<Z, E> implements ListJoin<Z, E> {
    OfList(Link link, Type<?> held, @Nullable View view) {
      super(link, held, view);
    }

    @Override
    public ListJoin<Z, E> on(Expression<Boolean> condition) {
      super.on(condition);
      return this;
    }

    @Override
    public ListJoin<Z, E> on(Predicate... conditions) {
      super.on(conditions);
      return this;
    }

    @Override
    public ListAttribute<? super Z, E> getModel() {
      return bindable();
    }

    @Override
    public Expression<Integer> index() {
      return Operation.aspect(Integer.class, Syntax.Aspect.INDEX, this);
    }
  }

  static final class OfMap<Z, K, V> extends JoinNode<Z, V> implements MapJoin<Z, K, V> {
    OfMap(Link link, Type<?> held, @Nullable View view) {
      super(link, held, view);
    }

    @Override
    public MapJoin<Z, K, V> on(Expression<Boolean> condition) {
      super.on(condition);
      return this;
    }

    @Override
    public MapJoin<Z, K, V> on(Predicate... conditions) {
      super.on(conditions);
      return this;
    }

    @Override
    public MapAttribute<? super Z, K, V> getModel() {
      return bindable();
    }

    @Override
    public Path<K> key() {
      return new DerivedPath<>(
          this, getModel().getKeyType(), member -> new Syntax.AspectOf(Syntax.Aspect.KEY, member));
    }

    @Override
    public Path<V> value() {
      return new DerivedPath<>(this, held, member -> member);
    }

    @Override
    public Expression<Map.Entry<K, V>> entry() {
      return Operation.aspect(Map.Entry.class, Syntax.Aspect.ENTRY, this);
    }
  }
}

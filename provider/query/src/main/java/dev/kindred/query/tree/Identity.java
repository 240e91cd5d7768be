package dev.kindred.query.tree;

import dev.kindred.Key;
import dev.kindred.datastore.Entity;
import dev.kindred.datastore.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What names an entity of a class with plain ids, whichever parent it has. */
public sealed interface Identity extends Expression {
  /** Returns the key that the value is taken from. */
  Expression key();

  /** Tells whether entities of the kind may have parents, and are found through locators. */
  boolean located();

  /** Returns the flat key that a value of this expression stands for, or null if there is none. */
  @Nullable Key keyFor(@Nullable Object value, String namespace);

  @Override
  default List<Expression> children() {
    return List.of(key());
  }

  /** Returns the key that an identity is taken from, or any other expression itself. */
  static Expression source(Expression expression) {
    return expression instanceof Identity identity ? identity.key() : expression;
  }

  /**
   * Returns the property by which an index finds an id whose key may have parents, or else a value
   * itself.
   */
  static Expression asIndexed(Expression value) {
    return value instanceof IdOf id && id.located() && id.key() instanceof KeyOf own
        ? new Property(own.variable(), Entity.ID_PROPERTY)
        : value;
  }

  /** The number or name that ends a key. */
  record IdOf(Expression key, String kind, boolean located) implements Identity {
    @Override
    public @Nullable Object evaluate(Row row) {
      if (key.evaluate(row) instanceof Key found && found.kind().equals(kind)) {
        return found.hasName() ? found.name() : (Object) found.id();
      }
      return null;
    }

    @Override
    public @Nullable Key keyFor(@Nullable Object id, String namespace) {
      if (id instanceof String name) {
        return Key.of(kind, name).inNamespace(namespace);
      } else if (id instanceof Number number && Values.compare(id, number.longValue()) == 0) {
        return Key.of(kind, number.longValue()).inNamespace(namespace);
      }
      return null;
    }

    @Override
    public String toString() {
      return key instanceof KeyOf own ? own.variable().qualify("id") : key + ".id";
    }
  }

  /** A key without its parents, as references hold it. */
  record Flat(Expression key, boolean located) implements Identity {
    @Override
    public @Nullable Object evaluate(Row row) {
      return key.evaluate(row) instanceof Key found ? found.flat() : null;
    }

    @Override
    public @Nullable Key keyFor(@Nullable Object value, String namespace) {
      return value instanceof Key given && given.parent() == null ? given : null;
    }

    @Override
    public String toString() {
      return key.toString();
    }
  }
}

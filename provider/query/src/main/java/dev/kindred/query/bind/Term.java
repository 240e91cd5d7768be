package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Variable;
import org.jspecify.annotations.Nullable;

/** A part of a query whose meaning may depend on where it is used. */
public sealed interface Term {
  /** A Java value that is written in the query. */
  record Constant(@Nullable Object value) implements Term {}

  /** A parameter, which takes the type of what it is compared with. */
  record Parameter(QueryParameter parameter) implements Term {}

  /** A condition. */
  record Test(Condition condition) implements Term {}

  /**
   * A name that is no path. It is an enum constant if it is compared with one, and else an error.
   */
  record Name(String text, InvalidQueryException unknown) implements Term {}

  /** A variable, or what a path from it leads to. */
  sealed interface Path extends Term {
    /** Returns the path as it was written. */
    String text();

    /** Returns the condition that no step on the way to it is null. */
    Condition reachable();
  }

  /** A single value. */
  record Value(String text, Condition reachable, Expression expression) implements Path {}

  /** A collection of values. */
  record Elements(String text, Condition reachable, Expression.Property property) implements Path {}

  /** An embedded object. */
  record Embedded(String text, Condition reachable, Variable holder, Attribute.Embedded attribute)
      implements Path {}

  /**
   * An entity.
   *
   * @param key its key, which is a {@link Expression.KeyOf} if the entity is a variable's own
   */
  record Instance(String text, Condition reachable, EntityType type, Expression key)
      implements Path {}
}

package dev.kindred.query.bind;

import dev.kindred.Key;
import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.Attribute;
import dev.kindred.query.model.DataType;
import dev.kindred.query.model.EmbeddedType;
import dev.kindred.query.model.EntityType;
import dev.kindred.query.result.Output;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Identity;
import dev.kindred.query.tree.Variable;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A part of a query whose names are resolved, and whose meaning may depend on where it is used. */
sealed interface Term {
  /** Returns what must hold for the term to have a value, such as the class that TREAT names. */
  default Condition guard() {
    return Condition.ALWAYS;
  }

  /** A term that takes the type of what it is used with. */
  sealed interface Flexible extends Term {}

  /** A Java value that is written in the query, with its own type if it has one. */
  record Constant(@Nullable Object value, @Nullable DataType type) implements Flexible {}

  /** A parameter, or something that is read from its value. */
  record Parameter(
      QueryParameter parameter,
      String label,
      Class<?> declared,
      UnaryOperator<@Nullable Object> read)
      implements Flexible {}

  /**
   * A name that is no path. It is an enum constant if it is compared with one, and else an error.
   */
  record Name(String text, InvalidQueryException unknown) implements Flexible {}

  /** A CASE or COALESCE whose results are all flexible. */
  record Choice(List<Term> results, Function<List<Expression>, Expression> build)
      implements Flexible {}

  /** A single value. */
  record Value(Expression expression, DataType type, Condition guard) implements Term {}

  /** A condition. */
  record Test(Condition condition) implements Term {}

  /**
   * An entity.
   *
   * @param key its key, or the flat key of a reference to it
   * @param variable the variable that the query declares for it, or null if it needs a join
   */
  record Instance(EntityType type, Expression key, @Nullable Variable variable, Condition guard)
      implements Term {
    static Instance of(EntityType type, Variable variable) {
      return new Instance(type, new Expression.KeyOf(variable), variable, Condition.ALWAYS);
    }

    /** Returns the key as references hold it. */
    Expression reference() {
      boolean whole = key instanceof Expression.KeyOf || key instanceof Expression.ParentOf;
      return whole && type.id().javaClass() != Key.class
          ? new Identity.Flat(key, type.locators())
          : key;
    }

    Value id() {
      Expression id =
          type.id().javaClass() == Key.class
              ? key
              : new Identity.IdOf(key, type.kind(), type.locators());
      return new Value(id, type.id(), guard);
    }
  }

  /** An embedded object, with the id that it is a form of if it is one. */
  record Embedded(Holder holder, EmbeddedType type, @Nullable Value id, Condition guard)
      implements Term {}

  /** A collection or a map, in an {@link Attribute.Listed} or an {@link Attribute.Linked}. */
  record Plural(Holder holder, Attribute attribute, String name, Condition guard) implements Term {}

  /** A tuple, a map entry or a constructor call. */
  record Composite(Class<?> type, List<Term> parts, Output.Maker maker) implements Term {}

  /**
   * Where the properties of some fields are.
   *
   * @param position if not null, each property is a list, and this variable has the position in it
   * @param optional whether each property is a list of at most one value
   */
  record Holder(EntityType type, Variable entity, @Nullable Variable position, boolean optional) {
    Holder(EntityType type, Variable entity, @Nullable Variable position) {
      this(type, entity, position, false);
    }

    Expression read(String property) {
      Expression.Property whole = new Expression.Property(entity, property);
      return optional
          ? new Expression.Extreme(whole, false, List.of())
          : position == null ? whole : new Expression.Item(whole, position);
    }

    Instance instance() {
      return Instance.of(type, entity);
    }
  }
}

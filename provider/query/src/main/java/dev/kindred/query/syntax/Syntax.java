package dev.kindred.query.syntax;

import dev.kindred.query.function.Aggregator;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.tree.Operator;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. Equal expressions mean the same, so they can key a cache. */
public sealed interface Syntax {
  /** A Java value. A {@link Class} stands for an entity type. */
  record Constant(@Nullable Object value) implements Syntax {}

  /** A decimal literal without a suffix. Its type is Double, but it computes exactly, as in SQL. */
  record Decimal(BigDecimal value) implements Syntax {}

  /**
   * A parameter.
   *
   * @param label such as {@code :name} or {@code ?1}
   * @param type its declared type, or Object to take that of what it is used with
   */
  record Parameter(String label, Class<?> type) implements Syntax {}

  /** A variable, a result's alias, a field of the only variable, or the start of a class name. */
  record Name(String name) implements Syntax {}

  /** A field of something, or the next part of a qualified name. */
  record Field(Syntax holder, String name) implements Syntax {}

  /** The objects of an entity class, as the source of a FROM clause. */
  record Extent(Class<?> type, boolean subclasses) implements Syntax {}

  /** A function or an operator. */
  record Call(ScalarFunction function, List<Syntax> arguments) implements Syntax {
    /** Takes the arguments one by one. */
    public Call(ScalarFunction function, Syntax... arguments) {
      this(function, List.of(arguments));
    }
  }

  /** An aggregate function. The argument is null for {@code count(*)}. */
  record Aggregate(Aggregator function, boolean distinct, @Nullable Syntax argument)
      implements Syntax {}

  /** The time at which a run starts, as one of the classes of dates and times. */
  record Now(Class<?> type) implements Syntax {}

  /** A conversion to a basic type. */
  record Cast(Syntax value, Class<?> type) implements Syntax {}

  /** The result of the first branch whose condition holds. */
  record Case(List<When> branches, Syntax otherwise) implements Syntax {}

  /** A branch of a {@link Case}. */
  record When(Syntax condition, Syntax result) {}

  /** The first value that is not null. */
  record Coalesce(List<Syntax> values) implements Syntax {}

  /** An entity as one of a subclass, which is a name or an {@link Extent}. */
  record Treat(Syntax entity, Syntax type) implements Syntax {}

  /** The member of a list at an index, or of a map at a key. */
  record ElementAt(Syntax collection, Syntax position) implements Syntax {}

  /** Something about an entity, a collection or a collection's member. */
  record AspectOf(Aspect aspect, Syntax subject) implements Syntax {}

  /** What an {@link AspectOf} asks for. */
  enum Aspect {
    ID,
    /** The identity that JDO gives an object. */
    OBJECT_ID,
    /** The key that an entity is stored under. */
    ENTITY_KEY,
    VERSION,
    TYPE,
    SIZE,
    KEY,
    VALUE,
    ENTRY,
    INDEX
  }

  /** One of the first sort keys of a query, in which its results must differ. */
  record DistinctOn(Syntax value) implements Syntax {}

  /** An offset or a limit whose parts are a count, a cursor, or one of each. */
  record Position(List<Syntax> parts) implements Syntax {}

  /** Several values that are compared together, or selected as an array. */
  record Tuple(List<Syntax> values) implements Syntax {}

  /** A method that both strings and collections have, in the form for each. */
  record Overloaded(Syntax subject, Syntax ofString, Syntax ofCollection) implements Syntax {}

  /** A constructor call among the results. The class is a name or a {@link Constant}. */
  record New(Syntax type, List<Statement.Item> arguments) implements Syntax {}

  /** The one value of a subquery, or as the item of an {@link In} all of them. */
  record Subquery(Statement.Query query) implements Syntax {}

  /** All, or any, of a subquery's values, as the right side of a {@link Compare}. */
  record Quantified(boolean all, Statement.Query query) implements Syntax {}

  /** An equality, an ordering or {@link Operator#STARTS_WITH}. */
  record Compare(Syntax left, Operator operator, Syntax right) implements Syntax {}

  /** Holds if all parts do, and so if there are none. */
  record And(List<Syntax> parts) implements Syntax {}

  /** Holds if any part does. */
  record Or(List<Syntax> parts) implements Syntax {}

  /** Holds if its part is false. */
  record Not(Syntax part) implements Syntax {}

  /** Holds if a value is among some, of which a parameter or a constant may stand for many. */
  record In(Syntax value, List<Syntax> items) implements Syntax {}

  /** Holds if a string matches a pattern with {@code _} and {@code %}. */
  record Like(Syntax text, Syntax pattern, @Nullable Syntax escape) implements Syntax {}

  /** Holds if a value is null. */
  record IsNull(Syntax value) implements Syntax {}

  /** Holds if a collection has no members. */
  record IsEmpty(Syntax collection) implements Syntax {}

  /** Holds if a collection, or the values of a map, have an element. */
  record MemberOf(Syntax element, Syntax collection) implements Syntax {}

  /** Holds if an entity is of a class, which is a name or an {@link Extent}. */
  record InstanceOf(Syntax entity, Syntax type) implements Syntax {}

  /** Holds if a subquery has a result. */
  record Exists(Statement.Query query) implements Syntax {}

  /** Returns the test that a value lies between two others, both included. */
  static Syntax between(Syntax value, Syntax least, Syntax greatest) {
    return new And(
        List.of(
            new Compare(value, Operator.AT_LEAST, least),
            new Compare(value, Operator.AT_MOST, greatest)));
  }

  /** Returns a value, or null if it equals another. */
  static Syntax nullIf(Syntax value, Syntax other) {
    return new Case(
        List.of(new When(new Compare(value, Operator.EQUAL, other), new Constant(null))), value);
  }

  /** Returns the text of a name with its qualifiers, or null if this is no such name. */
  default @Nullable String qualifiedName() {
    Deque<String> parts = new ArrayDeque<>();
    Syntax rest = this;
    for (; rest instanceof Field field; rest = field.holder()) {
      parts.push(field.name());
    }
    if (rest instanceof Name first) {
      parts.push(first.name());
      return String.join(".", parts);
    }
    return null;
  }
}

package dev.kindred.query.tree;

import dev.kindred.Key;
import dev.kindred.datastore.ValueType;
import dev.kindred.datastore.Values;
import org.jspecify.annotations.Nullable;

/** A test of two stored values. Here null equals null; {@link Logic} says what a language does. */
public enum Operator {
  EQUAL("="),
  NOT_EQUAL("<>"),
  LESS_THAN("<"),
  AT_MOST("<="),
  GREATER_THAN(">"),
  AT_LEAST(">="),
  STARTS_WITH("starts with"),
  /** The right side is a {@link ValueSet}. */
  IN("in"),
  /** The right side is a {@link LikePattern}. */
  LIKE("like"),
  /** The left side is a key, and the right side that key or an ancestor of it. */
  UNDER("under");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  /** Applies the test. Only values of one family of types are less or greater than each other. */
  public boolean holds(@Nullable Object left, @Nullable Object right) {
    return switch (this) {
      case EQUAL -> Values.compare(left, right) == 0;
      case NOT_EQUAL -> Values.compare(left, right) != 0;
      case LESS_THAN -> comparable(left, right) && Values.compare(left, right) < 0;
      case AT_MOST -> comparable(left, right) && Values.compare(left, right) <= 0;
      case GREATER_THAN -> comparable(left, right) && Values.compare(left, right) > 0;
      case AT_LEAST -> comparable(left, right) && Values.compare(left, right) >= 0;
      case STARTS_WITH ->
          left instanceof String text && right instanceof String prefix && text.startsWith(prefix);
      case IN -> right instanceof ValueSet set && set.contains(left);
      case LIKE ->
          left instanceof String text && right instanceof LikePattern like && like.matches(text);
      case UNDER -> left instanceof Key key && right instanceof Key above && key.startsWith(above);
    };
  }

  /** Tells whether two values are of one family of types, and not null. */
  public static boolean comparable(@Nullable Object left, @Nullable Object right) {
    return left != null && ValueType.of(left).family() == ValueType.of(right).family();
  }

  /** Tells whether the values that pass form an interval with more than one member. */
  public boolean isRange() {
    return this == STARTS_WITH || mirrored() != this;
  }

  /** Tells whether the right side lists the values that pass. */
  public boolean isEquality() {
    return this == EQUAL || this == IN;
  }

  /** Returns the equality or ordering that holds for two values when this one does not. */
  public Operator negated() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS_THAN -> AT_LEAST;
      case AT_LEAST -> LESS_THAN;
      case GREATER_THAN -> AT_MOST;
      case AT_MOST -> GREATER_THAN;
      default -> throw new IllegalArgumentException("No operator is the opposite of " + this);
    };
  }

  /** Tells whether the sides can be swapped, by {@link #mirrored}. */
  public boolean isSymmetric() {
    return this == EQUAL || this == NOT_EQUAL || mirrored() != this;
  }

  /** Returns the comparison that says the same with its sides swapped. */
  public Operator mirrored() {
    return switch (this) {
      case LESS_THAN -> GREATER_THAN;
      case AT_MOST -> AT_LEAST;
      case GREATER_THAN -> LESS_THAN;
      case AT_LEAST -> AT_MOST;
      default -> this;
    };
  }

  @Override
  public String toString() {
    return symbol;
  }
}

package dev.kindred.query.tree;

import dev.kindred.datastore.QueryFailedException;
import dev.kindred.query.function.Casts;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.model.DataType;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that is worked out from others. */
public sealed interface Computed extends Expression {
  /** Reports that the values of a row have no result. The message leaves them out. */
  private static QueryFailedException failure(Expression where, RuntimeException cause) {
    boolean quotesValue =
        cause instanceof NumberFormatException
            || cause instanceof DateTimeException
            || cause instanceof ClassCastException;
    return new QueryFailedException(
        "Cannot work out "
            + where
            + ": "
            + (quotesValue ? "a value does not suit it" : cause.getMessage()),
        cause);
  }

  /** A function or an operator. */
  record Call(ScalarFunction function, List<Expression> children) implements Computed {
    @Override
    public @Nullable Object evaluate(Row row) {
      Object[] values = new Object[children.size()];
      for (int i = 0; i < values.length; i++) {
        Object value = children.get(i).evaluate(row);
        if (value == null) {
          return null;
        }
        values[i] = value;
      }
      try {
        return function.apply(values);
      } catch (RuntimeException e) {
        throw failure(this, e);
      }
    }

    @Override
    public String toString() {
      return function.symbol() == null
          ? function + "(" + Node.describe(children) + ")"
          : "(" + children.get(0) + " " + function + " " + children.get(1) + ")";
    }
  }

  /** A value of one type as one of another. */
  record Cast(Expression value, DataType from, DataType to) implements Computed {
    @Override
    public @Nullable Object evaluate(Row row) {
      Object stored = value.evaluate(row);
      try {
        Object original = stored == null ? null : from.fromStored(stored);
        return original == null ? null : to.toStored(Casts.convert(original, to.javaClass()));
      } catch (RuntimeException e) {
        throw failure(this, e);
      }
    }

    @Override
    public List<Expression> children() {
      return List.of(value);
    }

    @Override
    public String toString() {
      return "cast(" + value + " as " + to.javaClass().getSimpleName() + ")";
    }
  }

  /** The result of the first condition that holds, or else the one further result. */
  record Case(List<Condition> conditions, List<Expression> results) implements Computed {
    @Override
    public @Nullable Object evaluate(Row row) {
      int branch = 0;
      while (branch < conditions.size() && !conditions.get(branch).holds(row)) {
        branch++;
      }
      return results.get(branch).evaluate(row);
    }

    @Override
    public List<Node> children() {
      return Stream.<Node>concat(conditions.stream(), results.stream()).toList();
    }

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder("case");
      for (int i = 0; i < conditions.size(); i++) {
        text.append(" when ").append(conditions.get(i)).append(" then ").append(results.get(i));
      }
      return text + " else " + results.get(conditions.size()) + " end";
    }
  }

  /** The first value that is not null. */
  record Coalesce(List<Expression> children) implements Computed {
    @Override
    public @Nullable Object evaluate(Row row) {
      Object value = null;
      for (int i = 0; value == null && i < children.size(); i++) {
        value = children.get(i).evaluate(row);
      }
      return value;
    }

    @Override
    public String toString() {
      return "coalesce(" + Node.describe(children) + ")";
    }
  }

  /** The outcome of a condition as a boolean, which is null if it is unknown. */
  record Outcome(Condition condition) implements Computed {
    @Override
    public @Nullable Object evaluate(Row row) {
      Truth truth = condition.test(row);
      return truth == Truth.UNKNOWN ? null : truth == Truth.TRUE;
    }

    @Override
    public List<Condition> children() {
      return List.of(condition);
    }

    @Override
    public String toString() {
      return "(" + condition + ")";
    }
  }

  /** Several values as one, for comparing them together. */
  record ListOf(List<Expression> children) implements Computed {
    @Override
    public Object evaluate(Row row) {
      return Arrays.asList(Expression.evaluateAll(children, row));
    }

    @Override
    public String toString() {
      return "(" + Node.describe(children) + ")";
    }
  }

  /** The length of a list. */
  record Size(Property list) implements Computed {
    @Override
    public Object evaluate(Row row) {
      return (long) list.elements(row).size();
    }

    @Override
    public List<Property> children() {
      return List.of(list);
    }

    @Override
    public String toString() {
      return "size(" + list + ")";
    }
  }

  /**
   * A {@link LikePattern} whose text is computed. It keeps the last one, which rows mostly share.
   */
  final class PatternOf implements Computed {
    private final Expression text;
    private final Expression escape;
    private volatile LikePattern last = new LikePattern("", "");

    /** Takes the text, and its escape character as a string that may be empty. */
    public PatternOf(Expression text, Expression escape) {
      this.text = text;
      this.escape = escape;
    }

    @Override
    public @Nullable Object evaluate(Row row) {
      if (!(text.evaluate(row) instanceof String source
          && escape.evaluate(row) instanceof String character)) {
        return null;
      }
      LikePattern pattern = last;
      try {
        pattern =
            pattern.isReadFrom(source, character) ? pattern : new LikePattern(source, character);
      } catch (IllegalArgumentException e) {
        throw failure(this, e);
      }
      last = pattern;
      return pattern;
    }

    @Override
    public List<Expression> children() {
      return List.of(text, escape);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof PatternOf that && children().equals(that.children());
    }

    @Override
    public int hashCode() {
      return children().hashCode();
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }

  /** The text that every match of a {@link LikePattern} starts with. */
  record PrefixOf(Expression pattern) implements Computed {
    @Override
    public @Nullable Object evaluate(Row row) {
      return pattern.evaluate(row) instanceof LikePattern like ? like.prefix() : null;
    }

    @Override
    public List<Expression> children() {
      return List.of(pattern);
    }

    @Override
    public String toString() {
      return pattern instanceof Literal literal && literal.value() instanceof LikePattern like
          ? new Literal(like.prefix()).toString()
          : "the prefix of " + pattern;
    }
  }
}

package dev.kindred.jpa.criteria;

import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.syntax.Syntax;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of {@code CriteriaBuilder} that work on strings. */
interface TextBuilder extends CriteriaBuilder {
  /** An escape character decides how a pattern is read, so it stays in the statement. */
  private static Predicate matches(
      Expression<String> text, @Nullable Object pattern, @Nullable Object escape) {
    Expression<?> form = ValueNode.operand(pattern);
    return PredicateNode.of(
        writer ->
            new Syntax.Like(
                writer.write(text),
                writer.write(form),
                escape instanceof Character
                    ? new Syntax.Constant(escape)
                    : writer.writeIfAny((Expression<?>) escape)));
  }

  private static ScalarFunction trimming(Trimspec ends) {
    return switch (ends) {
      case LEADING -> ScalarFunction.LTRIM;
      case TRAILING -> ScalarFunction.RTRIM;
      case BOTH -> ScalarFunction.TRIM;
    };
  }

  @Override
  default Expression<String> toString(Expression<Character> character) {
    return character.cast(String.class);
  }

  @Override
  default Predicate like(Expression<String> x, Expression<String> pattern) {
    return matches(x, pattern, null);
  }

  @Override
  default Predicate like(Expression<String> x, String pattern) {
    return matches(x, pattern, null);
  }

  @Override
  default Predicate like(
      Expression<String> x, Expression<String> pattern, Expression<Character> escapeChar) {
    return matches(x, pattern, escapeChar);
  }

  @Override
  default Predicate like(Expression<String> x, Expression<String> pattern, char escapeChar) {
    return matches(x, pattern, escapeChar);
  }

  @Override
  default Predicate like(Expression<String> x, String pattern, Expression<Character> escapeChar) {
    return matches(x, pattern, escapeChar);
  }

  @Override
  default Predicate like(Expression<String> x, String pattern, char escapeChar) {
    return matches(x, pattern, escapeChar);
  }

  @Override
  default Predicate notLike(Expression<String> x, Expression<String> pattern) {
    return like(x, pattern).not();
  }

  @Override
  default Predicate notLike(Expression<String> x, String pattern) {
    return like(x, pattern).not();
  }

  @Override
  default Predicate notLike(
      Expression<String> x, Expression<String> pattern, Expression<Character> escapeChar) {
    return like(x, pattern, escapeChar).not();
  }

  @Override
  default Predicate notLike(Expression<String> x, Expression<String> pattern, char escapeChar) {
    return like(x, pattern, escapeChar).not();
  }

  @Override
  default Predicate notLike(
      Expression<String> x, String pattern, Expression<Character> escapeChar) {
    return like(x, pattern, escapeChar).not();
  }

  @Override
  default Predicate notLike(Expression<String> x, String pattern, char escapeChar) {
    return like(x, pattern, escapeChar).not();
  }

  @Override
  default Expression<String> concat(List<Expression<String>> expressions) {
    return Operation.call(ScalarFunction.CONCAT, expressions.toArray());
  }

  @Override
  default Expression<String> concat(Expression<String> x, Expression<String> y) {
    return Operation.call(ScalarFunction.CONCAT, x, y);
  }

  @Override
  default Expression<String> concat(Expression<String> x, String y) {
    return Operation.call(ScalarFunction.CONCAT, x, y);
  }

  @Override
  default Expression<String> concat(String x, Expression<String> y) {
    return Operation.call(ScalarFunction.CONCAT, x, y);
  }

  @Override
  default Expression<String> substring(Expression<String> x, Expression<Integer> from) {
    return Operation.call(ScalarFunction.SUBSTRING, x, from);
  }

  @Override
  default Expression<String> substring(Expression<String> x, int from) {
    return Operation.call(ScalarFunction.SUBSTRING, x, from);
  }

  @Override
  default Expression<String> substring(
      Expression<String> x, Expression<Integer> from, Expression<Integer> len) {
    return Operation.call(ScalarFunction.SUBSTRING, x, from, len);
  }

  @Override
  default Expression<String> substring(Expression<String> x, int from, int len) {
    return Operation.call(ScalarFunction.SUBSTRING, x, from, len);
  }

  @Override
  default Expression<String> trim(Expression<String> x) {
    return Operation.call(ScalarFunction.TRIM, x);
  }

  @Override
  default Expression<String> trim(Trimspec ts, Expression<String> x) {
    return Operation.call(trimming(ts), x);
  }

  @Override
  default Expression<String> trim(Expression<Character> t, Expression<String> x) {
    return Operation.call(ScalarFunction.TRIM, x, t);
  }

  @Override
  default Expression<String> trim(Trimspec ts, Expression<Character> t, Expression<String> x) {
    return Operation.call(trimming(ts), x, t);
  }

  @Override
  default Expression<String> trim(char t, Expression<String> x) {
    return Operation.call(ScalarFunction.TRIM, x, t);
  }

  @Override
  default Expression<String> trim(Trimspec ts, char t, Expression<String> x) {
    return Operation.call(trimming(ts), x, t);
  }

  @Override
  default Expression<String> lower(Expression<String> x) {
    return Operation.call(ScalarFunction.LOWER, x);
  }

  @Override
  default Expression<String> upper(Expression<String> x) {
    return Operation.call(ScalarFunction.UPPER, x);
  }

  @Override
  default Expression<Integer> length(Expression<String> x) {
    return Operation.call(ScalarFunction.LENGTH, x);
  }

  @Override
  default Expression<String> left(Expression<String> x, int len) {
    return Operation.call(ScalarFunction.LEFT, x, len);
  }

  @Override
  default Expression<String> right(Expression<String> x, int len) {
    return Operation.call(ScalarFunction.RIGHT, x, len);
  }

  @Override
  default Expression<String> left(Expression<String> x, Expression<Integer> len) {
    return Operation.call(ScalarFunction.LEFT, x, len);
  }

  @Override
  default Expression<String> right(Expression<String> x, Expression<Integer> len) {
    return Operation.call(ScalarFunction.RIGHT, x, len);
  }

  @Override
  default Expression<String> replace(
      Expression<String> x, Expression<String> substring, Expression<String> replacement) {
    return Operation.call(ScalarFunction.REPLACE, x, substring, replacement);
  }

  @Override
  default Expression<String> replace(
      Expression<String> x, String substring, Expression<String> replacement) {
    return Operation.call(ScalarFunction.REPLACE, x, substring, replacement);
  }

  @Override
  default Expression<String> replace(
      Expression<String> x, Expression<String> substring, String replacement) {
    return Operation.call(ScalarFunction.REPLACE, x, substring, replacement);
  }

  @Override
  default Expression<String> replace(Expression<String> x, String substring, String replacement) {
    return Operation.call(ScalarFunction.REPLACE, x, substring, replacement);
  }

  @Override
  default Expression<Integer> locate(Expression<String> x, Expression<String> pattern) {
    return Operation.call(ScalarFunction.LOCATE, pattern, x);
  }

  @Override
  default Expression<Integer> locate(Expression<String> x, String pattern) {
    return Operation.call(ScalarFunction.LOCATE, pattern, x);
  }

  @Override
  default Expression<Integer> locate(
      Expression<String> x, Expression<String> pattern, Expression<Integer> from) {
    return Operation.call(ScalarFunction.LOCATE, pattern, x, from);
  }

  @Override
  default Expression<Integer> locate(Expression<String> x, String pattern, int from) {
    return Operation.call(ScalarFunction.LOCATE, pattern, x, from);
  }
}

package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.function.ScalarFunction;
import dev.kindred.query.model.DataType;
import dev.kindred.query.syntax.Syntax;
import dev.kindred.query.tree.Computed;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Node;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What JDOQL takes from Java in comparing numbers and characters, and its rules for null. */
record JavaRules(Scope scope) {
  /** Returns one side of a comparison in the type that Java promotes it to. */
  Term promoted(Term term, Term other) {
    Class<?> own = classOf(term);
    Class<?> opposite = classOf(other);
    if (own == Character.class
        && other instanceof Term.Constant constant
        && constant.value() instanceof String text
        && text.length() != 1) {
      throw new InvalidQueryException("A char can only be compared with a single character");
    }
    Term number = Number.class.isAssignableFrom(opposite) ? widened(term) : term;
    // Only where promotion rounds, since a cast keeps the comparison from using an index.
    boolean rounds =
        own == Long.class && opposite == Double.class
            || (own == Long.class || own == Integer.class) && opposite == Float.class;
    return rounds && term instanceof Term.Value ? new Calls(scope).cast(term, opposite) : number;
  }

  /** Returns a character as its number, and any other term as it is. */
  Term widened(Term term) {
    if (classOf(term) != Character.class) {
      return term;
    }
    return term instanceof Term.Constant constant && constant.value() instanceof Character character
        ? new Term.Constant((int) character, null)
        : new Calls(scope).call(ScalarFunction.CHARACTER_CODE, List.of(term));
  }

  /** Returns the class of a single value, or Object if it has none or the language is not JDOQL. */
  Class<?> classOf(Term term) {
    DataType type =
        scope.binding.logic == Logic.JAVA
                && (term instanceof Term.Value || term instanceof Term.Flexible)
            ? scope.binding.types.natural(term)
            : null;
    return type == null
        ? Object.class
        : type == Types.EXACT_DOUBLE ? Number.class : type.javaClass();
  }

  /** A path through null is null, so a test for that needs no more than the term's other guards. */
  static Condition nullTest(Condition test, Term term) {
    return Condition.all(
        Stream.concat(
                Stream.of(test),
                term.guard().conjuncts().stream().filter(guard -> !guardsPath(guard)))
            .toList());
  }

  /**
   * Returns the opposite of a condition. A test of a null value fails either way, as JDO's own kit
   * has it.
   */
  Condition negated(Syntax syntax) {
    return scope.binding.part(
        syntax,
        () -> {
          if (syntax instanceof Syntax.And and) {
            return Condition.any(and.parts().stream().map(this::negated).toList());
          } else if (syntax instanceof Syntax.Or or) {
            return Condition.all(or.parts().stream().map(this::negated).toList());
          } else if (syntax instanceof Syntax.Not not) {
            return new Terms(scope).condition(not.part());
          } else if (syntax instanceof Syntax.Compare test
              && test.operator() == Operator.NOT_EQUAL) {
            return new Terms(scope)
                .condition(
                    scope.binding.places.markLike(
                        new Syntax.Compare(test.left(), Operator.EQUAL, test.right()), syntax));
          }
          Condition test = new Terms(scope).condition(syntax);
          // A subquery follows SQL, where Java has no unknown.
          Condition opposite =
              hasSubqueryTest(test)
                  ? new Comparison(
                      new Computed.Outcome(test),
                      Operator.NOT_EQUAL,
                      new Expression.Literal(true),
                      Logic.JAVA)
                  : Predicates.not(test);
          List<Condition> present =
              new ArrayList<>(
                  test.conjuncts().stream().skip(1).filter(JavaRules::guardsPath).toList());
          if (!test.conjuncts().isEmpty()
              && test.conjuncts().get(0) instanceof Comparison first
              && first.operator() != Operator.IN
              && !first.right().equals(Expression.Literal.NULL)
              && !(syntax instanceof Syntax.InstanceOf)) {
            present.add(hasOperands(first));
          }
          // A cast that fails makes its test false, and so the opposite true.
          Condition casts =
              syntax instanceof Syntax.InstanceOf ? Condition.ALWAYS : Types.classTests(test);
          return Condition.all(
              List.of(
                  opposite,
                  casts.equals(Condition.ALWAYS)
                      ? Condition.all(present)
                      : Condition.any(List.of(new Condition.Not(casts), Condition.all(present)))));
        });
  }

  /** Null differs from no value, and is not what a subquery without a result gives. */
  static Condition failingOnNull(Comparison test) {
    boolean withSubquery =
        test.operator() == Operator.EQUAL
            && (test.right() instanceof Subquery
                || test.left() instanceof Subquery && !test.right().isConstant());
    return withSubquery || test.operator() == Operator.NOT_EQUAL
        ? Condition.all(List.of(test, hasOperands(test)))
        : test;
  }

  /** Returns the test that what a comparison reads from its row is not null. */
  private static Condition hasOperands(Comparison comparison) {
    return Condition.all(
        comparison.children().stream()
            .filter(side -> !side.isConstant())
            .map(Condition::isNotNull)
            .toList());
  }

  private static boolean guardsPath(Condition guard) {
    return guard instanceof Comparison test
        && test.equals(Condition.isNotNull(test.left()))
        && !(test.left() instanceof Computed.Call || test.left() instanceof Computed.Cast);
  }

  private static boolean hasSubqueryTest(Node node) {
    return node instanceof Condition.Any
        || (node instanceof Condition.And || node instanceof Condition.Or)
            && node.children().stream().anyMatch(JavaRules::hasSubqueryTest);
  }
}

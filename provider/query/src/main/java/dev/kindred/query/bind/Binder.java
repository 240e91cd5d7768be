package dev.kindred.query.bind;

import dev.kindred.query.InvalidQueryException;
import dev.kindred.query.model.DataType;
import dev.kindred.query.tree.Condition;
import dev.kindred.query.tree.Condition.Comparison;
import dev.kindred.query.tree.Expression;
import dev.kindred.query.tree.Logic;
import dev.kindred.query.tree.Operator;
import dev.kindred.query.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the tree of one query from the terms that a language's front finds. Its methods throw
 * {@link InvalidQueryException}, to which the front adds the position.
 */
public final class Binder {
  private final Logic logic;
  private final Arguments arguments = new Arguments();

  /** Starts a query whose comparisons treat null by some rules. */
  public Binder(Logic logic) {
    this.logic = logic;
  }

  /** Returns the parameter with a label, which is added on its first mention. */
  public Term parameter(String label) {
    return new Term.Parameter(arguments.parameter(label));
  }

  /** Starts the rest of the query, over the entities of a variable. */
  public SelectBuilder select(Variable from) {
    return new SelectBuilder(from, arguments);
  }

  /** Returns a term as a condition. A boolean value is one. */
  public Condition condition(Term term) {
    if (term instanceof Term.Test test) {
      return test.condition();
    }
    Class<?> type =
        term instanceof Term.Path path ? Paths.value(path).type().javaClass() : Boolean.class;
    if (type != Boolean.class) {
      throw new InvalidQueryException(
          "A condition is needed here, not a "
              + type.getSimpleName()
              + "; compare it with a value");
    } else if (term instanceof Term.Path) {
      return compare(term, Operator.EQUAL, new Term.Constant(true));
    }
    Expression value = arguments.value(term, new DataType.Unmapped(Boolean.class));
    return new Comparison(value, Operator.EQUAL, new Expression.Literal(true), logic);
  }

  /** Returns an equality or an ordering of two terms. */
  public Condition compare(Term left, Operator operator, Term right) {
    if (!(left instanceof Term.Path path)) {
      return right instanceof Term.Path
          ? compare(right, operator.mirrored(), left)
          : new Comparison(value(left), operator, arguments.value(right, DataType.STORED), logic);
    } else if (operator.isRange() && left instanceof Term.Instance) {
      throw new InvalidQueryException("Entities have no order; compare the id of " + path.text());
    } else if (!operator.isRange() && isNullLiteral(right) && logic == Logic.JAVA) {
      return reached(
          path, operator == Operator.EQUAL ? isNull(left) : new Condition.Not(isNull(left)));
    }
    Expression field = Paths.value(path);
    if (right instanceof Term.Path other) {
      Operands.checkComparable(field.type().javaClass(), Paths.value(other).type().javaClass());
      return reached(other, reached(path, new Comparison(field, operator, value(other), logic)));
    }
    Condition comparison =
        new Comparison(field, operator, arguments.value(right, field.type()), logic);
    return operator.isRange() ? comparison : reached(path, comparison);
  }

  private static boolean isNullLiteral(Term term) {
    return term instanceof Term.Constant constant && constant.value() == null;
  }

  /** In Java's logic, a comparison whose path runs through a null is false. */
  private Condition reached(Term.Path path, Condition condition) {
    return logic == Logic.JAVA ? Condition.all(List.of(condition, path.reachable())) : condition;
  }

  /** Returns the test for null. */
  public Condition isNull(Term term) {
    return term instanceof Term.Path path
        ? Paths.isNull(path)
        : Condition.isNull(arguments.nullness(term));
  }

  /** Returns the test that a term is among some, of which a parameter may hold a collection. */
  public Condition in(Term term, List<Term> items) {
    List<Condition> alternatives = new ArrayList<>();
    List<Term> constants = new ArrayList<>();
    for (Term item : items) {
      if (item instanceof Term.Elements) {
        alternatives.add(memberOf(term, item));
      } else if (item instanceof Term.Path) {
        alternatives.add(compare(term, Operator.EQUAL, item));
      } else {
        constants.add(item);
      }
    }
    if (alternatives.isEmpty() || !constants.isEmpty()) {
      Expression left = value(term);
      Condition among =
          new Comparison(left, Operator.IN, arguments.set(constants, left.type(), logic), logic);
      alternatives.add(term instanceof Term.Path path ? reached(path, among) : among);
    }
    return Condition.any(alternatives);
  }

  /** Returns the test that a collection field has an element. */
  public Condition memberOf(Term element, Term collection) {
    if (!(collection instanceof Term.Elements elements)) {
      throw collection instanceof Term.Name name
          ? name.unknown()
          : new InvalidQueryException("Only a collection field has members");
    }
    DataType type = elements.property().type();
    if (element instanceof Term.Instance instance) {
      Operands.checkComparable(type.javaClass(), instance.type().objects().javaClass());
      throw InvalidQueryException.unsupported(
          "testing whether " + instance.text() + " is a member", "pass the entity as a parameter");
    } else if (element instanceof Term.Path path) {
      Operands.checkComparable(type.javaClass(), Paths.value(path).type().javaClass());
    }
    Expression wanted =
        element instanceof Term.Path ? value(element) : arguments.value(element, type);
    return new Condition.MemberOf(wanted, elements.property(), logic);
  }

  /** Returns the test that a string matches a pattern. */
  public Condition like(Term text, Term pattern, @Nullable Term escape) {
    return new Comparison(string(text), Operator.LIKE, arguments.pattern(pattern, escape), logic);
  }

  /** Returns the test that a string starts with another. */
  public Condition startsWith(Term text, Term prefix) {
    Expression start = prefix instanceof Term.Path ? string(prefix) : arguments.text(prefix);
    return new Comparison(string(text), Operator.STARTS_WITH, start, logic);
  }

  private Expression string(Term term) {
    if (!(term instanceof Term.Path path)) {
      return arguments.text(term);
    }
    Expression value = Paths.value(path);
    if (!Operands.isText(value.type().javaClass())) {
      throw new InvalidQueryException(
          "%s is of type %s, where a String is needed"
              .formatted(path.text(), value.type().javaClass().getSimpleName()));
    }
    return value;
  }

  private Expression value(Term term) {
    return term instanceof Term.Path path
        ? Paths.value(path)
        : arguments.value(term, DataType.STORED);
  }
}
